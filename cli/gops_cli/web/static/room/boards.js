// The parts of a room's page that only show: the standings, the podium, the tables and your matches.

import { face, PRIZES, suitOf } from "../cards.js";
import { capital, h, nameOf, redraw } from "../dom.js";
import { link } from "../navigation.js";
import { roundsTable } from "../table/rounds.js";
import { button } from "../widgets.js";

/** @import {Round} from "../types.js" */
/** @import {Pairing, Room, Standing} from "./types.js" */

const ON_PODIUM = 3;
const MOST_NAMED = 4; // On one step of the podium.
const TIE_BREAKS =
  "A win is 1 point and a draw is ½. Ties go by the sum of the opponents' points, and then by the " +
  "margin of the scores.";

/** @param {number} points */
function withHalves(points) {
  return points % 1 ? `${Math.floor(points) || ""}½` : `${points}`;
}

/**
 * @param {Room} room
 * @param {(standing: Standing) => void} onPick For the host.
 */
export function standings(room, onPick) {
  const rows = room.standings.map((standing) => {
    const { player, name, note, place, points, opponents, margin } = standing;
    const who = [nameOf(name), note && h("small", {}, note)];
    const breaks = `${withHalves(opponents)} · ${margin > 0 ? "+" : ""}${margin}`;
    return h(
      "li",
      { class: player === room.player ? "row yours" : "row", "data-player": player },
      room.round > 0 && h("span", "place", place),
      room.host ? button(who, () => onPick(standing), "who row") : h("span", "who row", who),
      room.round > 0 && h("small", {}, breaks),
      room.round > 0 && h("b", {}, withHalves(points)),
    );
  });
  return [
    h("h2", {}, room.round ? "Standings" : `In the room: ${rows.length}`),
    h("ol", {}, rows),
    room.round > 0 && h("p", "aside", TIE_BREAKS),
  ];
}

/** @param {Room} room */
export function podium({ standings }) {
  const steps = [...Array(ON_PODIUM).keys()].map((above) => {
    const level = standings.filter(({ place }) => place === above + 1);
    const names = level.slice(0, MOST_NAMED).map(({ name }) => nameOf(name));
    const more =
      level.length > MOST_NAMED && h("small", {}, `and ${level.length - MOST_NAMED} more`);
    return level.length > 0 && h("li", `step-${above + 1}`, names, more, h("b", {}, above + 1));
  });
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}

/**
 * The buttons stay while their scores change, or a tap or the focus on one would be lost.
 * @param {HTMLElement} board
 * @param {Room} room
 * @param {(number: number) => unknown} onWatch
 */
export function drawTables(board, { round, tables, rules }, onWatch) {
  redraw(board, [round, tables.length], () =>
    tables.map(({ number }) => button("", () => onWatch(number), "pairing")),
  );
  for (const [index, tile] of board.querySelectorAll("button").entries()) {
    const table = /** @type {Pairing} */ (tables[index]);
    const progress = table.results ? "over" : `${table.played}/${rules.cards}`;
    tile.disabled = !table.dealt;
    tile.classList.toggle("decided", table.results !== null);
    redraw(tile, table, () => [
      h("small", {}, `Table ${table.number} · ${progress}`),
      ...scoreLines(table),
    ]);
  }
}

/** @param {Pick<Pairing, "names" | "scores" | "results">} table */
function scoreLines({ names, scores, results }) {
  return names.map((name, seat) =>
    h(
      "span",
      `score-line row ${suitOf(seat)} ${results?.[seat] ?? ""}`,
      nameOf(name),
      h("b", {}, scores[seat]),
    ),
  );
}

/**
 * @param {Room} room
 * @param {string[]} names
 * @param {{scores: number[], results: string[] | null, prize: number | null, pot: number | null, rounds: Round[]}} seen
 */
export function watched({ rules }, names, { scores, results, prize, pot, rounds }) {
  return [
    ...scoreLines({ names, scores, results }),
    prize
      ? h(
          "p",
          "prize-up row",
          face(prize, PRIZES),
          `The prize is ${prize}${pot ? `, with ${pot} carried over` : ""}.`,
        )
      : null,
    rules.open_discards && rules.open_bids
      ? roundsTable({ rules, names, rounds })
      : h("p", "aside", "These rules hide cards, so you see only the score."),
  ];
}

/** @param {Room} room */
export function ownMatches({ matches }) {
  const rows = matches.map(({ round, opponent, scores, result, review }) =>
    h(
      "li",
      "row",
      h("span", "place", round),
      h("span", "who row", nameOf(opponent)),
      h("small", {}, `${capital(result ?? "no result")} ${scores.join("–")}`),
      review && link(`/review/${review}`, "Review", "link"),
    ),
  );
  return [h("h2", {}, "Your matches"), h("ol", {}, rows)];
}
