// Your rating, how readable you are, and your results against each opponent.

import { get } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { showPage } from "../navigation.js";
import { figures } from "../widgets.js";

/** @import {Home, Statistics} from "../types.js" */

/**
 * @param {Home} home
 * @param {AbortSignal} left
 */
export async function showStatistics(home, left) {
  /** @type {Statistics[]} */
  const statistics = await get("statistics");
  if (left.aborted) return;
  const panels = statistics.map((each) =>
    h(
      "section",
      "panel",
      h("h2", {}, each.heading),
      h("p", "aside", capital(each.rules)),
      figures(each.figures),
    ),
  );
  showPage(
    "statistics",
    "Statistics",
    measure("Your rating", "rating"),
    measure("How readable you are", "readability"),
    panels.length ? panels : h("p", "panel wide empty", "Finish a match, and it will count here."),
    h(
      "p",
      "aside wide",
      home.owner ? "These are shared with gops play." : "These belong to this browser alone.",
    ),
  );
}

/**
 * A panel that is filled when the server has worked it out.
 * @param {string} heading
 * @param {string} path
 */
function measure(heading, path) {
  const body = h("div", "stack", h("p", "empty", "Working it out…"));
  get(path).then(
    ({ text: [verdict, detail] }) =>
      fill(body, h("p", "callout", verdict), h("p", "aside", detail)),
    (error) => fill(body, h("p", "empty", `${capital(error.message)}.`)),
  );
  return h("section", "panel", h("h2", {}, heading), body);
}
