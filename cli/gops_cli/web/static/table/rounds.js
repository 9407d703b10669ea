// The rounds so far, at a glance.

import { emblem, FACE_DOWN, PRIZES, suitOf, symbol } from "../cards.js";
import { h, upTo } from "../dom.js";

/** @import {Suit} from "../cards.js" */
/** @import {Round, View} from "../types.js" */

/**
 * @param {Round} round
 * @param {number} seat
 * @param {string} ties The rule.
 */
export function isCancelled(round, seat, ties) {
  return ties === "cancel" && round.tied.includes(seat);
}

/**
 * A bid as a letter or a number, marked if it won or was cancelled.
 * @param {"td" | "span"} tag
 * @param {Round} round
 * @param {number} seat
 * @param {string} ties
 */
function bidMark(tag, round, seat, ties) {
  const bid = round.bids[seat] ?? FACE_DOWN;
  const fate = round.winner === seat ? "won" : isCancelled(round, seat, ties) && "cancelled";
  const unknown = [h("span", { "aria-hidden": "true" }, "?"), h("span", "unseen", "hidden")];
  const note = fate && h("span", "unseen", `, ${fate}`);
  return h(tag, { class: fate }, bid === FACE_DOWN ? unknown : symbol(bid), note);
}

/**
 * One round's bids in a line, for a table of too many to name.
 * @param {View} view
 * @param {Round} round
 */
export function bidsInBrief({ names, rules }, round) {
  const bids = names.map((name, seat) =>
    h(
      "span",
      `row ${suitOf(seat)}`,
      emblem(suitOf(seat)),
      h("span", "unseen", name),
      bidMark("span", round, seat, rules.ties),
    ),
  );
  return h("span", "in-brief row", bids);
}

/** @param {Pick<View, "rules" | "names" | "rounds">} view */
export function roundsTable(view) {
  /**
   * @param {Suit} suit
   * @param {string} name
   * @param {(round: Round) => HTMLElement} cell
   */
  const row = (suit, name, cell) =>
    h(
      "tr",
      suit,
      h("th", { scope: "row" }, emblem(suit), h("span", "unseen", name)),
      upTo(view.rules.cards).map((number) => {
        const round = view.rounds[number - 1];
        return round ? cell(round) : h("td", "to-come");
      }),
    );
  const bids = view.names.map((name, seat) =>
    row(suitOf(seat), name, (round) => bidMark("td", round, seat, view.rules.ties)),
  );
  const prizes = row(PRIZES, "Prize", ({ prize }) => h("td", {}, symbol(prize)));
  return h(
    "table",
    "rounds",
    h("caption", "unseen", "The rounds so far"),
    h("tbody", {}, prizes, bids),
  );
}
