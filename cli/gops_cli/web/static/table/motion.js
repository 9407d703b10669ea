// Moving cards. Everything here can be hurried, and nothing moves if the player wants it so.

import { switches } from "../switches.js";

const SLIDE_MS = 260;
const DEAL_GAP_MS = 30;
const TURN_MS = 150; // Each half of it.
const EASE_OUT = "cubic-bezier(.2, .8, .3, 1)";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  hurried = false;
  /** @type {Set<() => void>} */
  #finishers = new Set();

  /** End whatever is under way, and skip all else until `hurried` is cleared. */
  hurry() {
    this.hurried = true;
    for (const finish of this.#finishers) finish();
  }

  /**
   * Time to look, which is given even when nothing moves.
   * @param {number} ms
   */
  pause(ms) {
    return this.hurried ? Promise.resolve() : this.#until(ms, () => {});
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} frames
   * @param {number} duration
   * @param {FillMode} [fill]
   */
  async animate(element, frames, duration, easing = EASE_OUT, fill = "none") {
    if (this.hurried || reduced.matches || !switches.animation) return;
    const animation = element.animate(frames, { duration, easing, fill });
    await this.#until(duration, () => animation.finish());
  }

  /**
   * @param {Element} element Where it ends.
   * @param {DOMRect | undefined} from
   */
  async slideFrom(element, from) {
    if (from) await this.animate(element, [{ transform: onto(element, from) }, {}], SLIDE_MS);
  }

  /**
   * @param {Element} element
   * @param {DOMRect} to
   * @param {number} duration
   */
  flyTo(element, to, duration) {
    const frames = [{}, { opacity: 1, offset: 0.85 }, { transform: onto(element, to), opacity: 0 }];
    return this.animate(element, frames, duration, "ease-in-out", "forwards");
  }

  /**
   * Turn a card over.
   * @param {Element} holder
   * @param {() => void} swap Puts the other side in the holder.
   */
  async turn(holder, swap) {
    const edge = (/** @type {number} */ degrees) => ({
      transform: `perspective(600px) rotateY(${degrees}deg) scale(1.08)`,
    });
    await this.animate(holder, [{}, edge(90)], TURN_MS, "ease-in");
    swap();
    await this.animate(holder, [edge(-90), {}], TURN_MS, "ease-out");
  }

  /** @param {Iterable<Element>} cards They come up from below, one after another. */
  deal(cards) {
    const below = { translate: "0 140%", easing: EASE_OUT };
    for (const [index, card] of [...cards].entries()) {
      const duration = SLIDE_MS + index * DEAL_GAP_MS;
      const frames = [below, { ...below, offset: 1 - SLIDE_MS / duration }, { translate: "0 0" }];
      this.animate(card, frames, duration, "linear");
    }
  }

  /**
   * @param {number} ms
   * @param {() => void} onEnd
   * @returns {Promise<void>}
   */
  #until(ms, onEnd) {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.#finishers.delete(finish);
        onEnd();
        resolve();
      };
      const timer = setTimeout(finish, ms);
      this.#finishers.add(finish);
    });
  }
}

/**
 * The transform that puts an element on a box.
 * @param {Element} element
 * @param {DOMRect} box
 */
function onto(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - (own.x + own.width / 2);
  const y = box.y + box.height / 2 - (own.y + own.height / 2);
  return `translate(${x}px, ${y}px) scale(${box.height / own.height})`;
}
