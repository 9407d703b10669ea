// The rules, the tips and the controls.

import { post } from "../api.js";
import { each, h } from "../dom.js";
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
    h("tr", {}, h("th", { scope: "row" }, action), each("td", ways)),
  );
  openSheet(
    "help",
    "Rules and tips",
    each("p", paragraphs),
    h("h3", {}, "Tips"),
    h("ul", {}, each("li", tips)),
    h("h3", {}, "Controls"),
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
  );
}
