// A puzzle: the day's, or with ?seed=S&level=L in the address, any other.

import { post } from "../api.js";
import { face, PRIZES, spoken, spokenList, suitOf } from "../cards.js";
import { fill, h, upTo } from "../dom.js";
import { go, link, showPage } from "../navigation.js";
import { button, choice, field } from "../widgets.js";

/** @import {Suit} from "../cards.js" */
/** @import {Home, Puzzle} from "../types.js" */

const LEVELS = 5;
const SEEDS = 1e9;

/**
 * @param {Home} home
 * @param {AbortSignal} left
 */
export async function showPuzzle(home, left) {
  const query = new URLSearchParams(location.search);
  const seed = query.has("seed") ? Number(query.get("seed")) : null;
  const which = { seed, level: Number(query.get("level") ?? 1) };
  /** @type {Puzzle} */
  let puzzle = await post("puzzle", which);
  if (left.aborted) return;
  /** @type {number[]} */
  let cards = [];
  /** @type {number[]} The wrong ones in this position. */
  let wrong = [];
  let [lifted, waiting] = [0, false];
  const [position, streak] = [h("div", "position stack"), h("p", "aside")];
  const message = h("p", { role: "status" });

  const draw = () => {
    const hand = puzzle.mine.map((card) =>
      button(face(card, suitOf(0)), () => touch(card), {
        "aria-label": `${card === lifted ? "Bid" : "Lift"} the ${spoken(card)}`,
        "aria-pressed": String(card === lifted),
        disabled: puzzle.solved || wrong.includes(card),
      }),
    );
    const prizes = h(
      "div",
      "prizes",
      h("div", "staked", shown("Prize", [puzzle.prize], PRIZES, puzzle.prize)),
      puzzle.later.length > 0 && shown("To come", puzzle.later, PRIZES),
    );
    fill(
      position,
      shown("They hold", puzzle.theirs, suitOf(1), puzzle.refuted_by),
      prizes,
      h("p", "standing", puzzle.standing),
      h("div", "laid-out", hand),
      h("small", {}, lifted ? `Tap the ${spoken(lifted)} again to bid it` : "You hold"),
    );
    message.className = puzzle.refuted_by ? "callout mistake" : "callout";
    if (message.textContent !== puzzle.text) message.textContent = puzzle.text;
    streak.textContent = puzzle.streak;
    another.classList.toggle("primary", puzzle.solved);
  };

  /** Lift a card, or bid the one that is lifted. */
  const touch = async (/** @type {number} */ card) => {
    if (waiting) return;
    if (card === lifted) {
      waiting = true;
      const asked = post("puzzle", { ...which, day: puzzle.day, cards: [...cards, card] });
      puzzle = await asked.finally(() => (waiting = false));
      cards = [...cards, card];
      wrong = puzzle.refuted_by ? [...wrong, card] : [];
    }
    lifted = card === lifted ? 0 : card;
    draw();
    const focused = position.querySelector(lifted ? "[aria-pressed=true]" : "button:enabled");
    /** @type {HTMLElement} */ (focused ?? another).focus({ preventScroll: true });
  };

  const level = choice(
    upTo(LEVELS).map((each) => [`${each}`, `${each}`]),
    `${puzzle.level}`,
  );
  const another = button("Another puzzle", () =>
    go(`/puzzle?seed=${Math.floor(Math.random() * SEEDS)}&level=${level.value}`),
  );
  draw();
  showPage(
    "puzzle",
    "Puzzle",
    h("section", "panel", h("h2", {}, puzzle.title), streak, position, message),
    h(
      "section",
      "panel",
      field("Level of the next", level),
      another,
      seed !== null && link("/puzzle", "Puzzle of the day", "link"),
    ),
  );
  let afterOne = false; // A 1 may begin 10 to 13, so it waits for the next key. The ace is A.
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === level) return;
    const key = event.key.toLowerCase();
    const card = afterOne && /^\d$/.test(key) ? 10 + Number(key) : home.card_keys[key];
    afterOne = key === "1" && !afterOne;
    if (!afterOne) position.querySelectorAll("button")[puzzle.mine.indexOf(card ?? 0)]?.click();
  };
  addEventListener("keydown", onKey, { signal: left });
}

/**
 * @param {string} label
 * @param {number[]} cards
 * @param {Suit} suit
 * @param {number | null} [marked]
 */
function shown(label, cards, suit, marked) {
  const faces = cards.map((card) => h("span", card === marked ? "marked" : "", face(card, suit)));
  const attributes = { role: "img", "aria-label": `${label}: ${spokenList(cards)}` };
  return h("div", attributes, h("small", {}, label), h("div", "laid-out", faces));
}
