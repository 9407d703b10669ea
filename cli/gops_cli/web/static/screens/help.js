// The rules, the tips and the controls.

import { post } from "../api.js";
import { h } from "../dom.js";
import { openSheet } from "../widgets.js";

/** @import {Home, Rules} from "../types.js" */

/**
 * @param {Rules} rules
 * @param {Home} home
 */
export async function openHelp(rules, { tips, controls }) {
  /** @type {{paragraphs: string[]}} */
  const { paragraphs } = await post("rules", { rules });
  const heads = ["To", "Touch or mouse", "Keys"].map((text) => h("th", { scope: "col" }, text));
  const rows = controls.map(([action, ...ways]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, action),
      ways.map((way) => h("td", {}, way)),
    ),
  );
  openSheet(
    "help",
    "Rules and tips",
    paragraphs.map((text) => h("p", {}, text)),
    h("h3", {}, "Tips"),
    h(
      "ul",
      {},
      tips.map((tip) => h("li", {}, tip)),
    ),
    h("h3", {}, "Controls"),
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
  );
}
