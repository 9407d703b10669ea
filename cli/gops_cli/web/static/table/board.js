// Draws a view on the felt: the seats, the prize and the laid cards. The hand draws itself.

import {
  back,
  emblem,
  face,
  markers,
  nameTag,
  PRIZES,
  pile,
  spoken,
  suitOf,
  symbol,
} from "../cards.js";
import { h, redraw, upTo } from "../dom.js";
import { roundsTable } from "./rounds.js";

/** @import {View} from "../types.js" */

const MOST_PEEKING = 3;
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/** One player's plate, their cards face down, and the place where they lay one. */
export class SeatParts {
  fan = h("div", "fan");
  laid = h("div", "laid");
  tag = h("div", "tag");
  caption = h("bdi", { class: "name", "aria-hidden": "true" });

  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    this.suit = suitOf(seat);
    this.plate = h("section", `plate ${this.suit}`);
    this.slot = h("div", `slot ${this.suit}`, emblem(this.suit), this.laid, this.tag, this.caption);
  }

  /** @param {View} view */
  drawPlate(view) {
    const { seat } = this;
    const [name = "", score = 0, hand] = [view.names[seat], view.scores[seat], view.hands?.[seat]];
    const held = hand?.length === view.hand.length && hand; // A hidden hand is empty.
    const rivalHasLaid = seat !== view.seat && !view.bots[seat] && view.laid[seat] && !view.over;
    const absence = view.absences[seat];
    const presence = view.away[seat] ? "away" : rivalHasLaid ? "laid" : "";
    const status = absence === "resigned" ? absence : absence ? "stand-in" : presence;
    const slash = h("span", { "aria-hidden": "true" }, " / ");
    const whole = view.goal ?? Math.max(1, ...view.scores);
    this.plate.setAttribute("aria-label", name);
    this.caption.textContent = name;
    redraw(this.plate, [name, score, whole, held, status, view.piles[seat]], () => [
      h("h2", "row", nameTag(seat, name), status && h("span", `chip is-${status}`, status)),
      pile(view.piles[seat] ?? []),
      h(
        "p",
        "score",
        h("b", {}, score),
        view.goal !== null && h("small", {}, h("span", "unseen", " points of"), slash, view.goal),
      ),
      h("div", { class: "progress", "--share": Math.min(1, score / whole) }),
      held && markers("Holds", held, view.rules.cards),
    ]);
  }

  /** @param {number} count */
  drawFan(count) {
    this.fan.style.setProperty("--count", String(count));
    redraw(this.fan, count, () =>
      upTo(count).map((n) => h("span", { "--index": n - 1 }, back(this.suit))),
    );
  }

  /**
   * @param {number | "back" | null} card
   * @returns {boolean} Whether it is new there.
   */
  lay(card) {
    const build = () => (card === "back" ? back(this.suit) : card && face(card, this.suit));
    return redraw(this.laid, card, () => build() || null) && card !== null;
  }

  /**
   * @param {string} text
   * @param {number | null} [seconds] Until a bot lays.
   */
  label(text, seconds = null) {
    redraw(this.tag, [text, seconds !== null], () => [
      text && h("span", "chip", text),
      seconds !== null && h("span", { class: "countdown", "--seconds": `${seconds}s` }),
    ]);
  }

  /** Where its next card comes from. A crowded table has no room for the fans. */
  fanBox() {
    const box = this.fan.children[this.fan.children.length >> 1]?.getBoundingClientRect();
    return box?.height === 0 ? this.plate.querySelector(".emblem")?.getBoundingClientRect() : box;
  }

  /** Where its prizes go. */
  pileBox() {
    const target = this.plate.querySelector(".pile")?.getBoundingClientRect();
    return target?.height ? target : this.plate.getBoundingClientRect();
  }
}

export class Board {
  /** @type {SeatParts[]} */
  seats = [];
  heading = h("h1");
  rules = h("p");
  fans = h("div", "fans");
  rivals = h("div", "rivals stack");
  own = h("div", "own stack");
  ownSide = h("div", "side");
  rivalSide = h("div", "side");
  carried = h("div", "carried");
  turned = h("div", "turned");
  badge = h("div", "badge");
  prize = h("div", { class: "prize", role: "img" }, this.carried, this.turned, this.badge);
  stage = h("div", "stage", this.ownSide, this.prize, this.rivalSide);
  later = h("div", `later row ${PRIZES}`);
  soFar = h("div", "so-far");

  /** @param {HTMLElement} bidButton It lies in your own slot. */
  constructor(bidButton) {
    this.bidButton = bidButton;
  }

  /** @param {number} seat */
  seat(seat) {
    this.seats[seat] ??= new SeatParts(seat);
    return this.seats[seat];
  }

  /**
   * Everything but the prize and the laid cards.
   * @param {View} view
   */
  drawSeats(view) {
    const { cards, players } = view.rules;
    const own = this.seat(view.seat);
    const rivals = upTo(players - 1).map((step) => this.seat((view.seat + step) % players));
    redraw(this.own, view.seat, () => own.plate);
    redraw(this.rivals, view.seat, () => rivals.map(({ plate }) => plate));
    redraw(this.fans, view.seat, () => rivals.map(({ fan }) => fan));
    redraw(this.rivalSide, view.seat, () => rivals.map(({ slot }) => slot));
    if (redraw(this.ownSide, view.seat, () => own.slot)) own.slot.append(this.bidButton);
    for (const parts of this.seats) parts.drawPlate(view);

    const label = { saved: "", guided: "guided match", practice: "practice" }[view.kind];
    const tally = view.wins.some(Boolean)
      ? `wins ${[own, ...rivals].map(({ seat }) => view.wins[seat]).join("–")}`
      : "";
    this.heading.textContent = view.over ? "The match is over" : `Round ${view.round} of ${cards}`;
    this.rules.textContent = [label, ...view.words.rules, tally].filter(Boolean).join(" · ");
    redraw(this.soFar, [view.rounds, view.later === null], () => view.later && roundsTable(view));
  }

  /**
   * @param {View} view
   * @param {boolean} [hidden] Whether the prize is yet to be turned up.
   */
  drawPrize(view, hidden = false) {
    const stake = view.prize + view.pot;
    const prize = view.over ? null : hidden ? "back" : view.prize;
    const carried = view.over ? [] : view.carried;
    const isUp = typeof prize === "number";
    redraw(this.turned, prize, () => (isUp ? face(prize, PRIZES) : prize && back(PRIZES)));
    redraw(this.carried, carried, () =>
      carried
        .slice(-MOST_PEEKING)
        .map((card, index, all) =>
          h("span", { "--depth": all.length - index }, face(card, PRIZES)),
        ),
    );
    redraw(
      this.badge,
      [isUp, view.pot, stake],
      () => isUp && view.pot > 0 && h("span", {}, "Stake ", h("b", {}, stake)),
    );
    this.prize.setAttribute("aria-label", isUp ? describePrize(view) : "No prize is up");
    const later =
      hidden && view.later ? [...view.later, view.prize].sort((a, b) => a - b) : view.later;
    const title = h("span", { "aria-hidden": "true" }, "To come");
    const { cards } = view.rules;
    this.later.dataset.order = view.rules.prize_order;
    redraw(this.later, later, () => later && [title, markers("Prizes to come", later, cards)]);
  }

  /**
   * The cards that lie face down. Outside a race, a bot's comes in together with yours.
   * @param {View} view
   * @param {number | null} own Your card, even if the server has yet to answer.
   * @param {number} age Of the view, in seconds.
   * @returns {SeatParts[]} The seats whose card is new.
   */
  drawLaid(view, own, age = 0) {
    return this.seats.filter((parts) => {
      const { seat } = parts;
      const waitsForYou = view.bots[seat] && !view.race && own === null;
      const isLaid =
        !view.over && (seat === view.seat ? own !== null : view.laid[seat] && !waitsForYou);
      const countdown = isLaid ? null : (view.countdowns[seat] ?? null);
      const place = PLACES[view.race?.indexOf(seat) ?? -1];
      const reminder =
        seat === view.seat && own !== null && view.bid !== null && `Your ${symbol(own)}`;
      parts.label([reminder, place].filter(Boolean).join(" · "), countdown && countdown - age);
      parts.slot.classList.remove("winner", "beaten", "cancelled");
      parts.drawFan(view.hand.length - Number(isLaid));
      return parts.lay(isLaid ? "back" : null);
    });
  }
}

/** @param {View} view */
export function describePrize(view) {
  const pot = view.pot ? `, with a pot of ${view.pot}: ${view.prize + view.pot} at stake` : "";
  return `The prize is the ${spoken(view.prize)} of diamonds${pot}`;
}
