// The keyboard at the table. Keys that are typed during a reveal wait for it, and none is lost.

/** @import {Home} from "../types.js" */
/** @import {Hand} from "./hand.js" */

const MOST_WAITING = 40;
const REPEATING = ["previous", "next", "move_left", "move_right"];

export class Keys {
  /** @type {string[]} */
  waiting = [];
  #afterOne = false;
  /** @type {number | null} The card that was lifted when a 1 was typed. */
  #beforeOne = null;
  /** @type {Record<string, () => void>} */
  #actions;

  /**
   * @param {Hand} hand
   * @param {Home} home It has the library's table of keys.
   */
  constructor(hand, home) {
    this.hand = hand;
    this.home = home;
    this.#actions = {
      previous: () => hand.liftNext(-1),
      next: () => hand.liftNext(1),
      first: () => hand.lift(hand.cards[0] ?? null),
      last: () => hand.lift(hand.cards.at(-1) ?? null),
      lift: () => hand.lift(this.#chosen),
      drop: () => hand.lift(null),
      bid: () => this.#chosen && hand.press(this.#chosen),
      move_left: () => this.#moveLifted(-1),
      move_right: () => this.#moveLifted(1),
      sort: () => hand.sort(),
    };
  }

  /**
   * The library's name for a key, such as `shift+left`.
   * @param {KeyboardEvent} event
   */
  nameOf(event) {
    const key = event.key === " " ? "space" : event.key.toLowerCase().replace("arrow", "");
    return event.shiftKey && `shift+${key}` in this.home.keys ? `shift+${key}` : key;
  }

  /**
   * Keep a key for the hand, unless it is meant for something else.
   * @param {KeyboardEvent} event
   */
  take(event) {
    const key = this.nameOf(event);
    const action = this.home.keys[key] ?? "";
    const control = event.target instanceof Element && event.target.closest("a, button");
    const pressesControl = action === "bid" && control && !this.hand.element.contains(control);
    if (pressesControl || !(action in this.#actions || key in this.home.card_keys)) return false;
    event.preventDefault();
    const held = event.repeat && !REPEATING.includes(action); // That must not bid card after card.
    if (!held && this.waiting.length < MOST_WAITING) this.waiting.push(key);
    return true;
  }

  /**
   * Act on the key that has waited longest.
   * @param {number} cards In a suit.
   */
  playNext(cards) {
    const { hand, home } = this;
    const key = this.waiting.shift() ?? "";
    const card = home.card_keys[key];
    const teen = this.#afterOne && /^[0-3]$/.test(key);
    this.#afterOne = key === "1" && !teen && cards >= 10;
    if (teen) {
      hand.lift(this.#beforeOne);
      hand.press(10 + Number(key));
    } else if (this.#afterOne) {
      this.#beforeOne = hand.lifted;
      hand.lift(1); // Never a bid, since it may be the start of 13.
    } else if (card) hand.press(card);
    else this.#actions[home.keys[key] ?? ""]?.();
    if (hand.lifted !== null) hand.focus();
  }

  /** The lifted card, or else the one that has the focus. */
  get #chosen() {
    return this.hand.lifted ?? (Number(document.activeElement?.getAttribute("data-card")) || null);
  }

  /** @param {number} step */
  #moveLifted(step) {
    const { hand } = this;
    if (hand.lifted === null) return;
    hand.move(hand.lifted, hand.cards.indexOf(hand.lifted) + step);
    hand.settle();
  }
}
