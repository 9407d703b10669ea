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
  if (view.guide) return [lastRound(view), view.guide.text].filter(Boolean);
  if (view.bid !== null) {
    const awaited = view.names.flatMap((name, seat) =>
      view.laid[seat] || view.bots[seat] ? [] : view.away[seat] ? `${name} (away)` : name,
    );
    return [`Waiting for ${awaited.join(" and ")}…`];
  }
  const first = view.round === 1 && "Tap a card to lift it, and again to bid it.";
  const forced = view.hand.length === 1 && "The last card plays itself.";
  return [lastRound(view) || first, forced || view.words.clinch].flatMap((line) => line || []);
}
