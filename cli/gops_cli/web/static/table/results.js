// The end of a match: who won, what each took, your record, and the rematch.

import { get } from "../api.js";
import { emblem, nameTag, PRIZES, pile, suitOf } from "../cards.js";
import { fill, h, nameOf, upTo } from "../dom.js";
import { link } from "../navigation.js";
import { button, complain, figures, openDialog } from "../widgets.js";

/** @import {Statistics, View} from "../types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Motion} from "./motion.js" */

const DIAMONDS = 28;
const SHOWER_MS = 1900;

export class Results {
  waiting = h("p", { class: "aside", role: "status" });

  /**
   * @param {View} view
   * @param {Connection} connection
   */
  constructor(view, connection) {
    const saved = view.kind === "saved";
    const [record, review] = [h("div", "record"), h("span", "later-action")];
    this.rematch = button(
      "Rematch",
      () => connection.send("rematch", { match: view.match }),
      "button primary",
    );
    const actions = saved
      ? [this.rematch, review, link("/", "Home")]
      : [link("/", "Play for real", "button primary")];
    const note = view.guide?.text ?? view.words.note;
    this.dialog = openDialog(
      `results ${view.results?.[view.seat]}`,
      view.words.result ?? "",
      h("div", {}, h("ol", "standings", standings(view)), tally(view)),
      note && h("p", "callout", note),
      saved && record,
      h("div", "actions", actions),
      this.waiting,
    );
    if (saved && view.results) {
      get(`${connection.path}/results`).then(
        (/** @type {Statistics & {ties: number, review: number | null}} */ found) => {
          const ties = `${found.ties || "No"} tied round${found.ties === 1 ? "" : "s"}`;
          fill(record, h("p", "aside", ties), h("h3", {}, found.heading), figures(found.figures));
          fill(review, found.review && link(`/review/${found.review}`, "Review"));
        },
        (error) => this.dialog.open && complain(error),
      );
    }
  }

  /**
   * Diamonds burst from the result, and fall.
   * @param {Motion} motion
   */
  async celebrate(motion) {
    const diamonds = upTo(DIAMONDS).map(() => emblem(PRIZES));
    const shower = h("div", "shower", diamonds);
    this.dialog.append(shower);
    const flights = diamonds.map((diamond) => {
      const [x, y, turn] = [Math.random() - 0.5, Math.random(), Math.random() - 0.5];
      const at = (/** @type {number} */ part, /** @type {number} */ height) => ({
        transform: `translate(${x * part * 150}vmin, ${height}vmin) rotate(${turn * part * 3}turn)`,
      });
      const top = { ...at(0.5, -6 - y * 22), opacity: 1, offset: 0.3, easing: "ease-in" };
      const frames = [{ ...at(0, 0), opacity: 1, easing: "ease-out" }, top, at(1, 30 + y * 30)];
      return motion.animate(diamond, frames, SHOWER_MS * (0.7 + y * 0.3), "linear");
    });
    await Promise.all(flights);
    shower.remove();
  }

  /** @param {View} view */
  update(view) {
    const named = (/** @type {(seat: number) => boolean | undefined} */ test) =>
      view.names.filter((_, seat) => !view.bots[seat] && test(seat)).join(" and ");
    const asked = view.rematch[view.seat];
    const keen = named((seat) => view.rematch[seat]);
    const away = named((seat) => view.away[seat]);
    this.rematch.setAttribute("aria-disabled", String(asked));
    this.waiting.textContent = [
      asked
        ? `Waiting for ${named((seat) => !view.rematch[seat])}.`
        : keen && `${keen} would like a rematch.`,
      away && `Away: ${away}.`,
    ]
      .join(" ")
      .trim();
  }
}

/** @param {View} view */
function standings(view) {
  const rank = (/** @type {number} */ seat) =>
    (view.results?.[seat] === "loss" ? 0 : 1000) + (view.scores[seat] ?? 0);
  return [...view.names.keys()]
    .sort((a, b) => rank(b) - rank(a))
    .map((seat) =>
      h(
        "li",
        `${suitOf(seat)} ${view.results?.[seat]}`,
        h("span", "player row", nameTag(seat, view.names[seat])),
        h("b", {}, view.scores[seat]),
        pile(view.piles[seat] ?? []),
      ),
    );
}

/** @param {View} view */
function tally(view) {
  const wins = view.names.map((name, seat) =>
    h("span", {}, nameOf(name), " ", h("b", {}, view.wins[seat])),
  );
  return view.match > 1 && h("p", "tally", "Matches won ", wins);
}
