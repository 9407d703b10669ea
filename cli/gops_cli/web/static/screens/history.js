// Past matches, the newest first.

import { get } from "../api.js";
import { capital, each, h } from "../dom.js";
import { goToTable, link, showPage } from "../navigation.js";
import { button } from "../widgets.js";

/** @import {HistoryLine, Home} from "../types.js" */

/**
 * @param {Home} home
 * @param {AbortSignal} left
 */
export async function showHistory(home, left) {
  /** @type {{matches: HistoryLine[], more: boolean}} */
  const { matches, more } = await get("history");
  if (left.aborted) return;
  const tables = home.tables.map(({ table, text }) =>
    h(
      "li",
      "row",
      h("span", "status", "Open"),
      h("div", {}, text),
      link(`/table/${table}`, "Continue"),
    ),
  );
  const lines = [...tables, ...matches.map(line)];
  showPage(
    "history",
    "History",
    lines.length
      ? h("ol", "panel", lines)
      : h("p", "panel empty", "Your matches will be listed here."),
    more && h("p", "aside", `These are your last ${matches.length} matches.`),
  );
}

/** @param {HistoryLine} match */
function line(match) {
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const when = match.started && new Date(match.started).toLocaleString(undefined, format);
  const about = [`Match ${match.number}`, match.player && `for ${match.player}`, match.rules, when];
  const scores = match.score?.match(/\d+-?/g) ?? []; // Apart, so that many of them can wrap.
  const which = h("span", "unseen", ` match ${match.number}`);
  return h(
    "li",
    "row",
    h("span", `status ${match.status}`, h("b", {}, each("span", scores)), capital(match.status)),
    h(
      "div",
      {},
      h("b", {}, match.players ?? "It cannot be read. The others are unharmed."),
      h("small", {}, about.filter(Boolean).join(" · ")),
    ),
    match.review && link(`/review/${match.id}`, ["Review", which]),
    match.resume && button(["Continue", which], () => goToTable(`matches/${match.id}/resume`)),
  );
}
