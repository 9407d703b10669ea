// What the table says above your hand. Sentences about the game come from the server.

import { MOST_IN_ONE_DECK } from "../cards.js";
import { h } from "../dom.js";
import { bidsInBrief } from "./rounds.js";

/** @import {View} from "../types.js" */

const MOST_NAMED = 2; // More long names would crowd the table off a phone.

/** @param {View} view */
export function lastRound({ words }) {
  return [words.bids, words.outcome].filter(Boolean).join(" ");
}

/**
 * As `lastRound`, but brief enough for the felt.
 * @param {View} view
 */
export function lastRoundOnFelt(view) {
  const { last, rules, words } = view;
  if (!(last && rules.open_bids && rules.players > MOST_IN_ONE_DECK)) return lastRound(view);
  return h("span", {}, bidsInBrief(view, last), words.outcome);
}

/**
 * @template Line
 * @param {View} view
 * @param {Line} last What to say of the last round.
 * @returns {(Line | string)[]} Its lines.
 */
export function noticeFor(view, last) {
  if (view.over) return [view.words.result ?? ""];
  const how = view.round === 1 && "Tap a card to lift it, and again to bid it.";
  if (view.guide) return [last || how, view.guide.text].flatMap((line) => line || []);
  const absence = view.absences[view.seat];
  if (absence === "resigned") return ["You resigned. The result comes when the others finish."];
  if (absence) return ["The others went on without you, and Normal is playing your cards."];
  const overdue = namesOf(view, (seat) => seat !== view.seat && view.overdue[seat]);
  if (overdue) return [`${overdue} kept you waiting for a minute. Normal can stand in.`];
  if (view.overdue[view.seat]) return [last, "The others may now go on without you."];
  if (view.bid !== null) {
    const awaited = view.names.flatMap((name, seat) => {
      if (view.laid[seat] || view.bots[seat] || view.absences[seat]) return [];
      return view.away[seat] ? `${name} (away)` : name;
    });
    return [`Waiting for ${few(awaited)}…`];
  }
  const forced = view.hand.length === 1 && "The last card plays itself.";
  const gone = namesOf(view, (seat) => view.absences[seat]);
  const news =
    forced || view.words.late || view.words.clinch || (gone && `Normal plays for ${gone}.`);
  return [last || how, news].flatMap((line) => line || []);
}

/**
 * Who wants a rematch, and whom it waits for.
 * @param {View} view
 */
export function describeRematch(view) {
  const isOther = (/** @type {number} */ seat) => !view.mine.includes(seat);
  const stays = (/** @type {number} */ seat) => isOther(seat) && !view.gone[seat];
  const keen = namesOf(view, (seat) => view.rematch[seat]);
  const gone = namesOf(view, (seat) => isOther(seat) && view.gone[seat]);
  const away = namesOf(view, (seat) => stays(seat) && view.away[seat]);
  const awaited = namesOf(view, (seat) => stays(seat) && !view.rematch[seat]);
  return [
    view.rematch[view.seat] ? `Waiting for ${awaited}.` : keen && `${keen} would like a rematch.`,
    away && `Away: ${away}.`,
    gone && `${gone} left, so Normal would play instead.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Of the people whose seats pass a test.
 * @param {View} view
 * @param {(seat: number) => unknown} test
 */
export function namesOf(view, test) {
  return few(view.names.filter((_, seat) => !view.bots[seat] && test(seat)));
}

/** @param {string[]} names */
function few(names) {
  if (names.length <= MOST_NAMED) return names.join(" and ");
  return `${names[0]} and ${names.length - 1} others`;
}
