// What only the host does: opening a room, starting its rounds, and managing who is in it.

import { post } from "../api.js";
import { h, upTo } from "../dom.js";
import { go, showPage } from "../navigation.js";
import { clockChoice } from "../screens/opening.js";
import { RulesForm } from "../screens/rules-form.js";
import { ask, button, choice, field, nameInput, oneAtATime, openSheet } from "../widgets.js";

/** @import {Home} from "../types.js" */
/** @import {Room, Standing} from "./types.js" */
/** @typedef {(action: string, body: object) => Promise<void>} Send */

const MOST_ROUNDS = 20;

/** @param {Home} home */
export function showNewRoom(home) {
  const [name, rules, clock] = [
    nameInput("Goofspiel night"),
    new RulesForm(home),
    clockChoice("20"),
  ];
  const rounds = choice(
    upTo(MOST_ROUNDS).map((count) => [`${count}`, `${count}`]),
    "5",
  );
  rules.update(["person", "person"], true);
  const form = h(
    "form",
    "panel",
    h("p", {}, "Everyone scans one code, and is then taken to a table in each round."),
    field("Name", name),
    field("Rounds", rounds),
    field("Clock", clock),
    rules.element,
    h("button", "button primary play", "OPEN THE ROOM"),
  );
  const open = async () => {
    const chosen = { rounds: Number(rounds.value), clock: Number(clock.value) || null };
    go(`/room/${(await post("rooms", { name: name.value, rules: rules.chosen, ...chosen })).id}`);
  };
  form.addEventListener("submit", oneAtATime(open));
  showPage("new-room", "Host a room", form);
}

/**
 * @param {Room} room
 * @param {Home} home
 * @param {Send} send
 */
export function hostControls(room, home, send) {
  const round = room.round + 1;
  const canStart = room.tables.every(({ results }) => results);
  const end = async () => {
    const detail = "Matches that are still being played will not count.";
    if (await ask("End the tournament now?", detail, ["End it"])) await send("end", {});
  };
  const addBot = () => {
    const add = (/** @type {string} */ bot) => send("bots", { bot }).then(() => sheet.close());
    const bots = home.bots.map(({ seat, name }) => button(name, () => add(seat)));
    const sheet = openSheet("", "Enter a bot", h("div", "actions", bots));
  };
  return [
    canStart && button(`Start round ${round}`, () => send("rounds", { round }), "button primary"),
    button("Enter a bot", addBot),
    button("End early", end),
  ];
}

/**
 * @param {Standing} standing
 * @param {Send} send
 */
export function openPlayer({ player, name }, send) {
  const input = nameInput(name);
  const act = (/** @type {string} */ action, body = {}) =>
    send(action, { player, ...body }).then(() => sheet.close());
  const form = h("form", "stack", field("Name", input), h("button", "button primary", "Rename"));
  form.addEventListener(
    "submit",
    oneAtATime(() => act("rename", { name: input.value })),
  );
  const advice =
    "Either loses any match that they are playing. Whoever sits out keeps their points and can " +
    "join again. Whoever is removed leaves the standings for good.";
  const sheet = openSheet(
    "",
    name,
    form,
    h(
      "div",
      "actions",
      button("Sit out", () => act("sit-out")),
      button("Remove", () => act("remove")),
    ),
    h("p", "aside", advice),
  );
}
