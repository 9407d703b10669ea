// What the table says above your hand. Sentences about the game come from the server.

/** @import {View} from "../types.js" */

/** @param {View} view */
export function lastRound({ words }) {
  return words.outcome ? `${words.bids} ${words.outcome}` : "";
}

/**
 * @param {View} view
 * @returns {string[]} Its lines.
 */
export function noticeFor(view) {
  if (view.over) return [view.words.result ?? ""];
  const how = view.round === 1 && "Tap a card to lift it, and again to bid it.";
  if (view.guide) return [lastRound(view) || how, view.guide.text].flatMap((line) => line || []);
  const absence = view.absences[view.seat];
  if (absence === "resigned") return ["You resigned. The result comes when the others finish."];
  if (absence) return ["The others went on without you, and Normal is playing your cards."];
  const overdue = namesOf(view, (seat) => seat !== view.seat && view.overdue[seat]);
  if (overdue) return [`${overdue} kept you waiting for a minute. Normal can stand in.`];
  if (view.overdue[view.seat]) return [lastRound(view), "The others may now go on without you."];
  if (view.bid !== null) {
    const awaited = view.names.flatMap((name, seat) => {
      if (view.laid[seat] || view.bots[seat] || view.absences[seat]) return [];
      return view.away[seat] ? `${name} (away)` : name;
    });
    return [`Waiting for ${awaited.join(" and ")}…`];
  }
  const forced = view.hand.length === 1 && "The last card plays itself.";
  const gone = namesOf(view, (seat) => view.absences[seat]);
  const news =
    forced || view.words.late || view.words.clinch || (gone && `Normal plays for ${gone}.`);
  return [lastRound(view) || how, news].flatMap((line) => line || []);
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
  return view.names.filter((_, seat) => !view.bots[seat] && test(seat)).join(" and ");
}
