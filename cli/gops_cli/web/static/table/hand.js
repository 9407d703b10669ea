// Your hand: a fan of cards to lift, bid and reorder.

import { face, spoken } from "../cards.js";
import { fill, h } from "../dom.js";
import { makeDraggable } from "./drag.js";

/** @import {Suit} from "../cards.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onLift
 * @property {(card: number) => void} onBid
 * @property {(order: number[]) => void} onArrange
 */

export class Hand {
  element = h("div", { class: "hand", role: "toolbar", "aria-label": "Your hand" });
  /** @type {number[]} From left to right. */
  cards = [];
  /** @type {number | null} */
  lifted = null;
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  #deal = "";

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /**
   * The cards that were here already keep their order, which may be newer than the server's.
   * @param {number[]} cards
   * @param {Suit} suit
   * @param {string} deal Changes when these are another match's cards, or another player's.
   */
  hold(cards, suit, deal) {
    const hadFocus = this.element.contains(document.activeElement);
    const known = deal === this.#deal && cards.every((card) => this.#buttons.has(card));
    if (known && cards.length === this.cards.length) return;
    if (known) {
      for (const card of this.cards) if (!cards.includes(card)) this.#remove(card);
    } else {
      this.#deal = deal;
      this.cards = [...cards];
      this.lifted = null;
      this.#buttons = new Map(cards.map((card) => [card, this.#button(card, suit)]));
      fill(this.element, [...this.#buttons.values()]);
    }
    this.#place();
    if (hadFocus) this.focus();
  }

  /** @param {number} card */
  boxOf(card) {
    return this.#buttons.get(card)?.firstElementChild?.getBoundingClientRect();
  }

  focus() {
    this.#buttons.get(this.lifted ?? this.cards[0] ?? 0)?.focus({ preventScroll: true });
  }

  /** @param {number | null} card */
  lift(card) {
    this.lifted = card !== null && this.cards.includes(card) ? card : null;
    this.#place();
    this.listener.onLift();
  }

  /**
   * Lift a card, or bid it if it is lifted.
   * @param {number} card
   */
  press(card) {
    if (card === this.lifted) this.listener.onBid(card);
    else this.lift(card);
  }

  /** @param {1 | -1} step */
  liftNext(step) {
    const from = this.lifted === null ? Math.min(0, -step) : this.cards.indexOf(this.lifted);
    this.lift(this.cards.at((from + step) % this.cards.length) ?? null);
  }

  /**
   * Show a card at another place. `settle` makes that last.
   * @param {number} card
   * @param {number} place
   */
  move(card, place) {
    if (!this.cards.includes(card)) return;
    this.cards = this.cards.filter((other) => other !== card);
    this.cards.splice(Math.max(0, place), 0, card);
    this.#place();
  }

  sort() {
    this.cards.sort((a, b) => a - b);
    this.#place();
    this.settle();
  }

  /** Put the buttons in the order that they are seen in, and tell the server. */
  settle() {
    const hadFocus = this.element.contains(document.activeElement);
    fill(
      this.element,
      this.cards.map((card) => this.#buttons.get(card)),
    );
    if (hadFocus) this.focus();
    this.listener.onArrange(this.cards);
  }

  /**
   * Write above some cards, for a hint or the guide.
   * @param {[card: number, note: string][]} notes
   */
  advise(notes) {
    const byCard = new Map(notes);
    for (const [card, button] of this.#buttons) {
      const note = byCard.get(card);
      button.classList.toggle("advised", Boolean(note));
      button.classList.toggle("unadvised", notes.length > 0 && !note);
      button.dataset.note = note ?? "";
      button.setAttribute("aria-description", note ?? "");
    }
  }

  /**
   * @param {number} card
   * @param {Suit} suit
   */
  #button(card, suit) {
    const attributes = {
      type: "button",
      "aria-label": `${spoken(card)} of ${suit}`,
      "data-card": card,
    };
    const button = h("button", attributes, face(card, suit));
    makeDraggable(button, card, this);
    return button;
  }

  /** @param {number} card */
  #remove(card) {
    this.#buttons.get(card)?.remove();
    this.#buttons.delete(card);
    this.cards = this.cards.filter((other) => other !== card);
    if (this.lifted === card) this.lifted = null;
  }

  #place() {
    this.element.style.setProperty("--count", String(this.cards.length));
    for (const [card, button] of this.#buttons) {
      button.style.setProperty("--index", String(this.cards.indexOf(card)));
      button.setAttribute("aria-pressed", String(card === this.lifted));
      button.tabIndex = card === (this.lifted ?? this.cards[0]) ? 0 : -1;
    }
  }
}
