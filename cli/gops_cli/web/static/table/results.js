// The end of a match: who won, what each took, your record, and the rematch.

import { get } from "../api.js";
import { emblem, nameTag, PRIZES, pile, suitOf } from "../cards.js";
import { fill, h, nameOf, redraw, upTo } from "../dom.js";
import { link, linkToReview } from "../navigation.js";
import { button, complain, figures, openDialog } from "../widgets.js";
import { describeRematch, namesOf } from "./notices.js";

/** @import {Home, Statistics, View} from "../types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Motion} from "./motion.js" */

const DIAMONDS = 28;
const SHOWER_MS = 1900;
const SETTLING_MS = 1500;

export class Results {
  waiting = h("p", { class: "aside", role: "status" });
  offers = h("div", "actions");

  /**
   * @param {View} view
   * @param {Connection} connection
   * @param {Home} home
   */
  constructor(view, connection, home) {
    this.connection = connection;
    const saved = view.kind === "saved";
    const [record, review] = [h("div", "record"), h("span", "later-action")];
    this.rematch = button(
      "Rematch",
      () => connection.send("rematch", { match: view.match }),
      "button primary",
    );
    const hasCompany = view.bots.some((bot, seat) => !bot && !view.mine.includes(seat));
    const leave = hasCompany && button("Leave", () => connection.leave());
    const onward = view.room
      ? [link(`/room/${view.room}`, "Back to the room", "button primary"), review]
      : [this.rematch, review, link("/", "Home"), leave];
    const actions = saved ? onward : [linkToReview(), link("/", "Play for real", "button primary")];
    const note = view.guide?.text ?? view.words.note;
    this.dialog = openDialog(
      `results ${view.results?.[view.seat]}`,
      view.words.result ?? "",
      h("div", {}, h("ol", "standings", standings(view)), tally(view)),
      note && h("p", "callout", note),
      saved && record,
      h("div", "actions", actions),
      this.waiting,
      this.offers,
    );
    this.#outlastTyping(home);
    if (saved && view.results) {
      this.dialog.setAttribute("aria-busy", "true");
      get(`${connection.path}/results`)
        .then(
          (
            /** @type {Statistics & {ties: number, review: number | null, rating: string}} */ found,
          ) => {
            const ties = `${found.ties || "No"} tied round${found.ties === 1 ? "" : "s"}`;
            const heading = h("h3", {}, `${found.heading} · ${found.rules}`);
            fill(record, h("p", "aside", ties), heading, figures(found.figures));
            if (found.rating) record.append(h("p", "aside", found.rating));
            fill(review, found.review && link(`/review/${found.review}`, "Review"));
          },
          (error) => this.dialog.open && complain(error),
        )
        .finally(() => this.dialog.removeAttribute("aria-busy"));
    }
  }

  /**
   * Someone may be typing the last card, which has played itself. Their Enter must press nothing.
   * @param {Home} home
   */
  #outlastTyping({ card_keys }) {
    const heading = /** @type {HTMLElement} */ (this.dialog.querySelector("h2"));
    const first = /** @type {HTMLElement} */ (this.dialog.querySelector(".primary"));
    let timer = 0;
    const wait = () => {
      heading.focus();
      clearTimeout(timer);
      timer = setTimeout(() => document.activeElement === heading && first.focus(), SETTLING_MS);
    };
    heading.tabIndex = -1;
    this.dialog.addEventListener("keydown", ({ key }) => key.toLowerCase() in card_keys && wait());
    wait();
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
    if (view.room) return;
    const { connection } = this;
    const asked = view.rematch[view.seat];
    const isOther = (/** @type {number} */ seat) => !view.mine.includes(seat);
    const overdue = namesOf(view, (seat) => isOther(seat) && view.overdue[seat]);
    const allLeft = namesOf(view, isOther) && !namesOf(view, (s) => isOther(s) && !view.gone[s]);
    this.rematch.textContent = allLeft ? "Play Normal" : "Rematch";
    this.rematch.setAttribute("aria-disabled", String(asked));
    this.waiting.textContent = describeRematch(view);
    const hasChanged = redraw(this.offers, [asked, overdue], () => [
      asked && button("Withdraw", () => connection.send("withdraw", { match: view.match })),
      overdue && button("Go on without them", () => connection.goOn(view)),
    ]);
    if (hasChanged && asked) this.offers.scrollIntoView({ block: "nearest" });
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
    h("span", "player row", nameOf(name), " ", h("b", {}, view.wins[seat])),
  );
  return view.match > 1 && h("p", "tally", "Matches won ", wins);
}
