// The rounds so far, at a glance.

import { emblem, PRIZES, suitOf, symbol } from "../cards.js";
import { h, upTo } from "../dom.js";

/** @import {Suit} from "../cards.js" */
/** @import {Round, View} from "../types.js" */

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
    row(suitOf(seat), name, ({ bids, winner }) => {
      const won = winner === seat;
      return h(
        "td",
        won ? "won" : {},
        symbol(bids[seat] ?? 0),
        won && h("span", "unseen", ", won"),
      );
    }),
  );
  const prizes = row(PRIZES, "Prize", ({ prize }) => h("td", {}, symbol(prize)));
  return h(
    "table",
    "rounds",
    h("caption", "unseen", "The rounds so far"),
    h("tbody", {}, prizes, bids),
  );
}
