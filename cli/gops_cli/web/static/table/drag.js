// What a finger or a mouse can do to a card: tap it, drag it up to bid, or sideways to reorder.

/** @import {Hand} from "./hand.js" */

const WOBBLE_PX = 18; // Less than this is still a tap.
const BID_HEIGHTS = 0.45; // How far up bids the card, in its own heights.
const CLICK_MS = 500; // A click this soon after a finger lifts is part of that tap.

/**
 * @param {HTMLButtonElement} button As wide as the part of its card that shows.
 * @param {number} card
 * @param {Hand} hand
 */
export function makeDraggable(button, card, hand) {
  /** @type {{pointer: number, x: number, y: number, place: number} | null} */
  let start = null;
  let dragged = false;
  let liftedAt = -CLICK_MS;

  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    start = {
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      place: hand.cards.indexOf(card),
    };
    dragged = false;
    button.setPointerCapture(event.pointerId);
  });

  button.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointer) return;
    const [x, y] = [event.clientX - start.x, event.clientY - start.y];
    if (!dragged && Math.hypot(x, y) < WOBBLE_PX) return;
    dragged = true;
    const bidding = -y > BID_HEIGHTS * button.offsetHeight;
    const steps = bidding ? 0 : Math.round(x / button.offsetWidth);
    hand.move(card, start.place + steps);
    button.classList.add("dragged");
    button.classList.toggle("bidding", bidding);
    button.style.setProperty("--from", String(start.place));
    button.style.setProperty("--drag-x", `${x}px`);
    button.style.setProperty("--drag-y", `${y}px`);
  });

  const end = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== start?.pointer) return;
    const released = event.type === "pointerup";
    liftedAt = event.timeStamp;
    if (!released) hand.move(card, start.place);
    else if (!dragged) hand.press(card);
    else if (button.classList.contains("bidding")) hand.listener.onBid(card);
    else if (hand.cards.indexOf(card) !== start.place) hand.settle();
    button.classList.remove("dragged", "bidding");
    start = null;
  };
  button.addEventListener("pointerup", end);
  button.addEventListener("pointercancel", end);

  // A browser makes no click of a tap that slides, so `end` takes each tap. Its click must not
  // then fall on whatever the tap opened. Any other click comes from a key or a screen reader.
  button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  button.addEventListener("click", (event) => {
    if (event.timeStamp - liftedAt > CLICK_MS) hand.press(card);
  });
}
