// Shows the seconds that are left for a bid. The server keeps the time, and lays the card.

import { h } from "../dom.js";
import { say } from "../widgets.js";

/** @import {View} from "../types.js" */

const WARNING_SECONDS = 5;
const TICK_MS = 200;

export class Clock {
  element = h("span", { class: "clock", role: "timer", hidden: true });
  #timer = 0;

  /** @param {AbortSignal} left */
  constructor(left) {
    left.addEventListener("abort", () => clearInterval(this.#timer));
  }

  /** @param {View} view One that has just come. */
  follow({ clock, seconds_left, bid, hand }) {
    clearInterval(this.#timer);
    this.element.hidden = !clock || seconds_left === null || hand.length < 2;
    if (!clock || seconds_left === null || this.element.hidden) return;
    const ends = performance.now() + 1000 * seconds_left;
    const draw = () => {
      const left = Math.min(clock, Math.max(0, Math.ceil((ends - performance.now()) / 1000)));
      if (this.element.textContent === `${left} s`) return;
      this.element.textContent = `${left} s`;
      this.element.classList.toggle("urgent", left <= WARNING_SECONDS && left < clock);
      if (left === WARNING_SECONDS && left < clock && bid === null) say(`${left} seconds left.`);
    };
    draw();
    this.#timer = setInterval(draw, TICK_MS);
  }
}
