// The rules, the tips and the controls.

import { post } from "../api.js";
import { h } from "../dom.js";
import { openSheet } from "../widgets.js";

/** @import {Rules} from "../types.js" */

const CONTROLS = [
  ["Lift a card", "Tap it", "← →, or type it: A, 2 to 13, T, J, Q, K"],
  ["Bid it", "Tap it again, or BID", "Enter, Space, or its key again"],
  ["Bid at once", "Drag it up", ""],
  ["Put it down", "Tap the felt", "↓"],
  ["Reorder", "Drag it sideways", "Shift with ← →; S sorts"],
  ["The rest", "The top bar", "H hint, R rounds, Esc menu, ? help"],
];

/**
 * @param {Rules} rules
 * @param {string[]} tips
 */
export async function openHelp(rules, tips) {
  /** @type {{paragraphs: string[]}} */
  const { paragraphs } = await post("rules", { rules });
  const heads = ["To", "Touch or mouse", "Keys"].map((text) => h("th", { scope: "col" }, text));
  const rows = CONTROLS.map(([action, ...ways]) =>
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
