// The coach's review of a match: its chart, each round's position, and your habits.

import { get, post } from "../api.js";
import { emblem, face, markers, nameTag, PRIZES, spoken, suitOf, symbol } from "../cards.js";
import { capital, fill, h, nameOf } from "../dom.js";
import { go, link, showPage } from "../navigation.js";
import { isCancelled } from "../table/rounds.js";
import { button, figures, icon } from "../widgets.js";
import { chart } from "./chart.js";

/** @import {Home, Judged, Review, ReviewedRound} from "../types.js" */

const EVEN = { height: 0.5, label: "", kind: "start" };

/**
 * @param {Home} _home
 * @param {AbortSignal} left
 * @param {string} id
 */
export async function showReview(_home, left, id) {
  showPage("review", "Review", h("p", "panel wide empty", "The coach is going through the match…"));
  /** @type {Review} */
  const review = await get(`matches/${id}/review${location.search}`);
  if (left.aborted) return;
  const [graph, heading] = [h("div"), h("h2")];
  const detail = h("div", { class: "stack", "aria-live": "polite" });
  let chosen = 1;

  const choose = (/** @type {number} */ number) => {
    const round = review.rounds[number - 1];
    if (!round) return;
    chosen = number;
    fill(graph, round.judged && chanceChart(review, number, choose));
    fill(heading, `Round ${number} of ${review.rounds.length}`);
    fill(
      detail,
      position(review, round),
      h("p", {}, round.text),
      round.judged && verdict(round.judged),
    );
  };
  const step = (/** @type {number} */ by) => choose(chosen + by);
  const playOn = async (round = chosen) => {
    const table = await post(`matches/${id}/play-on`, { round, seat: review.seat });
    go(`/table/${table.id}?review=${id}&seat=${review.seat}`);
  };
  const rounds = h(
    "section",
    "panel round",
    h(
      "div",
      "stepper row",
      button(icon("back"), () => step(-1), { class: "tool", "aria-label": "Previous round" }),
      heading,
      button(icon("next"), () => step(1), { class: "tool", "aria-label": "Next round" }),
    ),
    detail,
    button("Play on from here", playOn),
    h("p", "aside", "That is for practice, outside your statistics."),
  );
  const visit = (/** @type {number} */ number) => {
    choose(number);
    rounds.scrollIntoView({ block: "nearest" });
  };
  showPage("review", "Review", summary(review, id, graph, playOn), rounds, advice(review, visit));
  choose(review.summary?.round ?? 1);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey) step(by);
  };
  addEventListener("keydown", onKey, { signal: left });
}

/**
 * @param {Review} review
 * @param {string} id
 * @param {HTMLElement} graph
 * @param {(round: number) => unknown} playOn
 */
function summary(review, id, graph, playOn) {
  const others = review.mine.filter((seat) => seat !== review.seat);
  const { summary, whose } = review;
  const again = summary?.round;
  return h(
    "section",
    "panel",
    h("h2", {}, review.result),
    h("p", "aside", `${review.title} · ${review.rules}`),
    summary && [
      h("p", "callout", h("b", {}, summary.cause), ` Try next: ${summary.advice}`),
      again && button(`Play round ${again} again`, () => playOn(again), "button primary"),
      !again && link("/puzzle", "Puzzle of the day"),
    ],
    review.note && h("p", "callout", review.note),
    summary && [
      h("h3", {}, `${whose} chance of winning`),
      graph,
      h("h3", {}, "What moved that percentage"),
      figures(review.totals),
      h("p", "aside", review.key),
    ],
    others.map((seat) => link(`/review/${id}?seat=${seat}`, `Review for ${review.names[seat]}`)),
  );
}

/**
 * @param {Review} review
 * @param {number} chosen
 * @param {(number: number) => void} choose
 */
function chanceChart(review, chosen, choose) {
  const points = review.rounds.map(({ judged }, index) => ({
    height: judged?.chance ?? 0,
    label: `${index + 1}`,
    kind: `${judged?.verdict} ${index + 1 === chosen ? "chosen" : ""}`,
  }));
  const chances = review.rounds.map(({ judged }) => judged?.chance_text).join(", ");
  return chart(`After each round: ${chances}`, [EVEN, ...points], ["100%", "50%", "0%"], choose);
}

/**
 * The table as it stood before the bids, and the bids.
 * @param {Review} review
 * @param {ReviewedRound} round
 */
function position(review, round) {
  const shown = (/** @type {number} */ seat) =>
    h(
      "div",
      `shown ${seat === round.winner ? "winner" : isCancelled(round, seat, review.ties) ? "cancelled" : ""}`,
      face(round.bids[seat] ?? 0, suitOf(seat)),
      nameOf(review.names[seat] ?? ""),
    );
  const prize = h(
    "div",
    {
      class: "shown staked",
      role: "img",
      "aria-label": `Prize: ${spoken(round.prize)}, stake ${round.stake}`,
    },
    face(round.prize, PRIZES),
    `Stake ${round.stake}`,
  );
  const rivals = [...review.names.keys()].filter((seat) => seat !== review.seat);
  const hands = [review.seat, ...rivals].map((seat) =>
    h(
      "div",
      `holding ${suitOf(seat)}`,
      h("p", "row", nameTag(seat, review.names[seat]), h("b", {}, round.scores[seat])),
      markers("Held", round.hands[seat] ?? [], review.cards, round.bids[seat]),
    ),
  );
  const later = h(
    "div",
    `holding ${PRIZES}`,
    h("p", "row", emblem(PRIZES), "To come"),
    markers("Prizes to come", round.later, review.cards),
  );
  return h(
    "div",
    "position stack",
    h("div", "bids", shown(review.seat), prize, rivals.map(shown)),
    hands,
    later,
  );
}

/** @param {Judged} judged */
function verdict(judged) {
  const mix = judged.mix.map(([card, share]) =>
    h("span", "share", h("b", {}, symbol(card)), ` ${share}`),
  );
  return [
    h("p", `callout ${judged.verdict}`, h("b", {}, judged.text), " ", judged.reason),
    mix.length > 0 && h("p", "mix row", judged.exact ? "Best play " : "Best play, roughly ", mix),
    figures({ ...judged.parts, "chance after": judged.chance_text }),
    !judged.exact && h("p", "aside", "The figures for this round are estimates."),
  ];
}

/**
 * @param {Review} review
 * @param {(number: number) => void} visit
 */
function advice(review, visit) {
  const worst = review.worst_text.map((text, index) => {
    const number = review.worst[index];
    return h("li", {}, number ? button(text, () => visit(number), "link") : text);
  });
  const habits = review.habits.map(([habit = "", counter, evidence]) =>
    h("li", {}, h("b", {}, capital(habit)), ` ${counter} `, h("small", {}, evidence)),
  );
  return h(
    "section",
    "panel advice",
    worst.length > 0 && [h("h2", {}, `${review.whose} costliest bids`), h("ul", {}, worst)],
    review.habits_text && [h("h2", {}, "Your habits"), h("p", {}, review.habits_text)],
    habits.length > 0 && h("ul", {}, habits),
  );
}
