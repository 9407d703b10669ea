// The keyboard at the table. Keys that are typed during a reveal wait for it, and none is lost.

/** @import {Hand} from "./hand.js" */

/** @type {Record<string, number>} */
const LETTERS = { a: 1, t: 10, 0: 10, j: 11, q: 12, k: 13 };
const HAND_KEYS = /^([0-9atjqks<> ]|enter|arrow(left|right|up|down))$/;
const MOST_WAITING = 40;

export class Keys {
  /** @type {string[]} */
  waiting = [];
  #afterOne = false;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
  }

  /**
   * Keep a key for the hand, unless it is meant for something else.
   * @param {KeyboardEvent} event
   */
  take(event) {
    const key = event.key.toLowerCase();
    const presses = key === "enter" || key === " ";
    const control = event.target instanceof Element && event.target.closest("a, button");
    if (!HAND_KEYS.test(key) || (presses && control && !this.hand.element.contains(control)))
      return false;
    event.preventDefault();
    const moved = event.shiftKey && { arrowleft: "<", arrowright: ">" }[key];
    const held = event.repeat && !key.startsWith("arrow"); // That must not bid card after card.
    if (!held && this.waiting.length < MOST_WAITING) this.waiting.push(moved || key);
    return true;
  }

  /** Act on the key that has waited longest. */
  playNext() {
    const { hand } = this;
    const key = this.waiting.shift() ?? "";
    const teen = this.#afterOne && /[0-3]/.test(key);
    this.#afterOne = key === "1" && !teen;
    if (teen) hand.lift(10 + Number(key));
    else if (key === "1")
      hand.lift(1); // Never a bid, since it may be the start of 13.
    else if (key in LETTERS || /\d/.test(key)) hand.press(LETTERS[key] ?? Number(key));
    else if (key === "arrowleft" || key === "arrowright")
      hand.liftNext(key === "arrowleft" ? -1 : 1);
    else if (key === "arrowdown") hand.lift(null);
    else if (key === "s") hand.sort();
    else if (key === "<" || key === ">") this.#moveLifted(key === "<" ? -1 : 1);
    else this.#pressFocused(key !== "arrowup");
    if (hand.lifted !== null) hand.focus();
  }

  /** @param {number} step */
  #moveLifted(step) {
    const { hand } = this;
    if (hand.lifted === null) return;
    hand.move(hand.lifted, hand.cards.indexOf(hand.lifted) + step);
    hand.settle();
  }

  /** @param {boolean} mayBid */
  #pressFocused(mayBid) {
    const focused = document.activeElement?.getAttribute("data-card");
    const card = this.hand.lifted ?? (focused ? Number(focused) : null);
    if (card !== null && mayBid) this.hand.press(card);
    else this.hand.lift(card);
  }
}
