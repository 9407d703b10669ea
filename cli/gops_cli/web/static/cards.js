// Cards, in three sizes: whole, as a tile in a pile, and as a marker in a row.

import { COURTS, LOZENGE, PIPS, RANKS, SUITS } from "./art.js";
import { h, nameOf, svg, upTo } from "./dom.js";

/** @typedef {typeof SEAT_SUITS[number] | typeof PRIZES} Suit It also serves as CSS classes. */

export const PRIZES = "diamonds";
export const FACE_DOWN = 0;
export const MOST_IN_ONE_DECK = 3; // Players. More need a second, whose pips are hollow.

const HOLLOW = "hollow ";
const SEAT_SUITS = /** @type {const} */ ([
  "hearts",
  "spades",
  "clubs",
  "hollow hearts",
  "hollow spades",
  "hollow clubs",
]);
/** @type {Record<number, string>} */
const NAMES = { 1: "ace", 11: "jack", 12: "queen", 13: "king" };
const WHOLE_CARD = "-50 -70 100 140";
const PIP_COLUMN = 14.5;
const HALF_TURN = "rotate(180)";

/**
 * @param {number} seat
 * @returns {Suit}
 */
export function suitOf(seat) {
  return SEAT_SUITS[seat] ?? PRIZES;
}

/** @param {number} card */
export function spoken(card) {
  return NAMES[card] ?? String(card);
}

/** @param {number} card */
export function symbol(card) {
  return NAMES[card]?.charAt(0).toUpperCase() ?? String(card);
}

/** @param {number[]} cards */
export function spokenList(cards) {
  return cards.map(spoken).join(", ") || "none";
}

/**
 * @param {number} card
 * @param {Suit} suit
 */
export function face(card, suit) {
  const corner = () => [rank(card, "translate(-44 -62) scale(.95)"), pip(suit, -36.4, -26, 0.72)];
  const art = picture(
    WHOLE_CARD,
    middle(card, suit),
    corner(),
    svg("g", { transform: HALF_TURN }, corner()),
  );
  return h("span", `card face ${suit}`, art);
}

/** @param {Suit} suit */
export function back(suit) {
  const medallion = svg("path", { class: "medallion", d: LOZENGE, transform: "scale(.8)" });
  return h("span", `card back ${suit}`, picture(WHOLE_CARD, medallion, pip(suit, 0, 0, 1.1)));
}

/** @param {Suit} suit */
export function emblem(suit) {
  return h("span", `emblem ${suit}`, picture("-12 -12 24 24", [pip(suit, 0, 0, 1)]));
}

/**
 * A player's suit and name.
 * @param {number} seat
 * @param {string} [name]
 */
export function nameTag(seat, name = "") {
  return [emblem(suitOf(seat)), nameOf(name)];
}

/**
 * Prizes that were taken.
 * @param {number[]} cards
 */
export function pile(cards) {
  const hidden = cards.includes(FACE_DOWN);
  const label = `Prizes: ${hidden ? `${cards.length}, face down` : spokenList(cards)}`;
  const tiles = cards.map((card) => {
    if (card === FACE_DOWN) return h("span", {}, h("span", `card back ${PRIZES}`));
    const art = picture("0 0 40 56", [rank(card, "translate(7 5)"), pip(PRIZES, 15, 43, 0.7)]);
    return h("span", {}, h("span", `card face ${PRIZES}`, art));
  });
  return h("div", { class: "pile", role: "img", "aria-label": label }, tiles);
}

/**
 * A whole suit in a row, with the cards that are gone faded.
 * @param {string} title For a screen reader.
 * @param {number[]} held
 * @param {number} cards In the suit.
 * @param {number} [marked]
 */
export function markers(title, held, cards, marked) {
  const row = upTo(cards).map((card) => {
    const state = card === marked ? "marked" : held.includes(card) ? "held" : "spent";
    return h("span", state, picture("-3 -3 22 31", [rank(card)]));
  });
  const label = `${title}: ${spokenList(held)}`;
  return h("div", { class: "markers", role: "img", "aria-label": label }, row);
}

/**
 * @param {string} viewBox
 * @param {...(SVGElement | SVGElement[])} parts
 */
function picture(viewBox, ...parts) {
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...parts);
}

/**
 * @param {number} card
 * @param {string} [transform]
 */
function rank(card, transform) {
  return svg("path", { class: "rank", d: RANKS[card - 1], transform });
}

/**
 * @param {Suit} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale Below 0, it is upside down.
 */
function pip(suit, x, y, scale) {
  return svg("path", {
    class: suit.startsWith(HOLLOW) ? "pip outline" : "pip",
    d: SUITS[suit.replace(HOLLOW, "")],
    transform: `translate(${x} ${y}) scale(${scale})`,
  });
}

/**
 * @param {number} card
 * @param {Suit} suit
 */
function middle(card, suit) {
  const [court, pips] = [COURTS[card], PIPS[card]];
  if (court) {
    const parts = () => court.map(([paint, d]) => svg("path", { class: paint, d }));
    const half = (turn = "") =>
      svg("g", { class: "figure", transform: `${turn} translate(0 -70)` }, parts());
    return [
      svg("rect", { class: "frame", x: -26, y: -62, width: 52, height: 124, rx: 3 }),
      half(),
      half(HALF_TURN),
      svg("path", { class: "belt", d: "M-26-1.5h52v3h-52z" }),
      svg("circle", { class: "belt seal", r: 6.5 }),
      pip(suit, 0, 0, 0.4),
    ];
  }
  if (!pips) return [svg("path", { class: "lozenge", d: LOZENGE }), pip(suit, 0, 0, 1.7)];
  const [sides, between] = pips;
  const size = sides.length > 3 ? 0.92 : 1.05;
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    pip(suit, x, y, y > 0 ? -size : size);
  return [
    ...sides.flatMap((y) => [at(-PIP_COLUMN, y), at(PIP_COLUMN, y)]),
    ...between.map((y) => at(0, y)),
  ];
}
