// Results against each opponent, and how the cost of your bids has moved.

import { get } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { go, showPage } from "../navigation.js";
import { figures } from "../widgets.js";
import { chart } from "./chart.js";

/** @import {Home, Statistics} from "../types.js" */

const SCALE_STEP = 0.2;

/**
 * @param {Home} home
 * @param {AbortSignal} left
 */
export async function showStatistics(home, left) {
  /** @type {Statistics[]} */
  const statistics = await get("statistics");
  if (left.aborted) return;
  const costs = h("div", {}, h("p", "empty", "Working it out…"));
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
    h(
      "section",
      "panel wide",
      h("h2", {}, "What your bids cost"),
      h(
        "p",
        "aside",
        "The chance of winning that you gave away in each match against one bot, without hints. Lower is better.",
      ),
      costs,
    ),
    panels.length ? panels : h("p", "panel wide empty", "Finish a match, and it will count here."),
    h(
      "p",
      "aside wide",
      home.owner ? "These are shared with gops play." : "These belong to this browser alone.",
    ),
  );
  get("costs").then(
    (found) => fill(costs, costChart(found)),
    (error) => fill(costs, h("p", "empty", `${capital(error.message)}.`)),
  );
}

/** @param {{id: number, cost: number, text: string}[]} costs */
function costChart(costs) {
  if (!costs.length) return h("p", "empty", "No such match yet.");
  const top =
    Math.ceil(Math.max(SCALE_STEP, ...costs.map(({ cost }) => cost)) / SCALE_STEP) * SCALE_STEP;
  return chart(
    `Cost by match: ${costs.map(({ id, text }) => `match ${id}, ${text}`).join("; ")}`,
    costs.map(({ id, cost }) => ({ height: cost / top, label: `${id}` })),
    [top, top / 2, 0].map((share) => `${Math.round(share * 100)}%`),
    (index) => go(`/review/${costs[index]?.id}`),
  );
}
