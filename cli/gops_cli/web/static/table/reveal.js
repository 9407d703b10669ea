// A round played out on the felt: the open bids turn together, and the prize goes to its winner.

import { FACE_DOWN } from "../cards.js";
import { chime, rustle } from "../sound.js";
import { isCancelled } from "./rounds.js";

/** @import {Round, View} from "../types.js" */
/** @import {Board} from "./board.js" */
/** @import {Motion} from "./motion.js" */

const LOOK_MS = 800;
const FLIGHT_MS = 420;

/**
 * @param {Board} board
 * @param {Motion} motion
 * @param {Round} round
 * @param {View} after
 * @param {() => void} onTurned
 */
export async function reveal(board, motion, round, after, onTurned) {
  const late = board.seats.filter((parts) => parts.lay("back"));
  for (const parts of board.seats) parts.label("");
  await Promise.all(late.map((parts) => motion.slideFrom(parts.laid, parts.fanBox())));

  rustle("flip");
  const open = board.seats.filter(({ seat }) => round.bids[seat] !== FACE_DOWN);
  await Promise.all(
    open.map((parts) => motion.turn(parts.laid, () => parts.lay(round.bids[parts.seat] ?? null))),
  );
  for (const { seat, slot } of board.seats) {
    const isTied = round.winner === null && (round.tied.includes(seat) || !round.tied.length);
    slot.classList.toggle("winner", seat === round.winner);
    slot.classList.toggle("beaten", seat !== round.winner && !isTied);
    slot.classList.toggle("cancelled", isCancelled(round, seat, after.rules.ties));
  }
  chime(round.winner === null ? "tie" : after.mine.includes(round.winner) ? "take" : "give");
  onTurned();
  await motion.pause(LOOK_MS);

  const staked = [...board.prize.querySelectorAll(".card")];
  const spent = board.seats.flatMap(({ laid }) => [...laid.children]);
  const fade = (/** @type {Element} */ card) =>
    motion.animate(card, [{}, { opacity: 0, scale: 0.85 }], FLIGHT_MS, "ease-in", "forwards");
  const pile = round.winner === null ? null : board.seat(round.winner).pileBox();
  const leaving = after.pot && !after.over ? [] : staked; // After a tie they may stay, as the pot.
  await Promise.all([
    ...spent.map(fade),
    ...(leaving.length ? [...board.badge.children].map(fade) : []),
    ...leaving.map((card) => (pile ? motion.flyTo(card, pile, FLIGHT_MS) : fade(card))),
  ]);
}
