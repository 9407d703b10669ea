// What opens over the table during a match: the menu, the rounds, and the cover between turns.

import { post } from "../api.js";
import { back, nameTag, suitOf } from "../cards.js";
import { h, nameOf } from "../dom.js";
import { link, linkToReview } from "../navigation.js";
import { switches } from "../switches.js";
import {
  ask,
  button,
  closeOnTapOutside,
  complain,
  field,
  openDialog,
  openSheet,
  toggle,
} from "../widgets.js";
import { roundsTable } from "./rounds.js";

/** @import {View} from "../types.js" */

/**
 * @param {View} view
 * @param {Record<"help" | "resign" | "transfer", () => unknown>} actions
 */
export function openMenu(view, actions) {
  const switchFor = (/** @type {keyof typeof switches} */ name) => {
    const input = toggle(switches[name]);
    input.addEventListener("change", () => {
      switches[name] = input.checked;
      post("settings", { [name]: input.checked }).catch(complain);
    });
    return input;
  };
  const resign = async () => {
    menu.close();
    const who = view.mine.length > 1 ? ` for ${view.names[view.seat]}` : "";
    if (await ask(`Resign this match${who}?`, view.words.resigning, ["Resign"]))
      await actions.resign();
  };
  const alone = view.bots.filter((bot) => !bot).length === 1;
  const raceNote = alone
    ? "A pause gives up this round's race."
    : "The race goes on while this is open.";
  const menu = openDialog(
    "menu",
    "Menu",
    button("Resume", () => menu.close(), "button primary"),
    linkToReview(),
    link("/", "New game"),
    button("Rules and tips", actions.help),
    view.kind === "saved" && button("Continue on another device", actions.transfer),
    !view.over && view.absences[view.seat] !== "resigned" && button("Resign", resign),
    field("Sound", switchFor("sound")),
    field("Animation", switchFor("animation")),
    view.race && h("p", "aside", raceNote),
    view.clock && !view.over ? h("p", "aside", "The clock runs while this is open.") : null,
  );
  closeOnTapOutside(menu);
}

/** @param {View} view */
export function openRounds(view) {
  const key = view.names.map((name, seat) => h("span", "player row", nameTag(seat, name)));
  openSheet("rounds-sheet", "The rounds so far", roundsTable(view), h("p", "key", key));
}

/**
 * Hides the table until the next player has the device.
 * @param {View} view
 * @param {string} news
 */
export function openCover(view, news) {
  const name = view.names[view.seat] ?? "";
  const cover = openDialog(
    "cover",
    `Pass to ${name}`,
    back(suitOf(view.seat)),
    h("p", {}, news),
    button(["I am ", nameOf(name)], () => cover.close(), "button primary"),
  );
  return cover;
}
