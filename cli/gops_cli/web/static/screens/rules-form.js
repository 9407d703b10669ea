// The rule options on the opening screen, folded away under their summary.

import { post } from "../api.js";
import { h, upTo } from "../dom.js";
import { choice, complain, field, toggle } from "../widgets.js";

/** @import {Home, Rules} from "../types.js" */

const MOST_CARDS = 13;
/** @type {[string, string][]} */
const TIES = [
  ["carry", "Carry over"],
  ["discard", "Score for nobody"],
  ["first", "First laid wins"],
  ["cancel", "Equal bids cancel"],
];
/** @type {[string, string][]} */
const ORDERS = [
  ["shuffled", "Shuffled"],
  ["descending", "Highest first"],
  ["ascending", "Lowest first"],
];
/** @type {[string, string][]} */
const PRESETS = [
  ["standard", "Standard"],
  ["h2g2", "h2g2: a race"],
  ["hidden", "Hidden bids"],
  ["", "Your own"],
];

export class RulesForm {
  players = 2;
  shared = false;

  /** @param {Home} home */
  constructor(home) {
    this.presets = home.presets;
    this.summary = h("span", {}, "…");
    this.preset = choice(PRESETS, "");
    this.cards = choice(
      upTo(MOST_CARDS).map((count) => [`${count}`, `${count}`]),
      "",
    );
    this.ties = choice(TIES, "");
    this.order = choice(ORDERS, "");
    this.hiddenBids = toggle(false);
    this.target = toggle(false);
    this.faceDown = toggle(false);
    this.lots = toggle(home.choices.lots);
    this.remember = toggle(home.choices.remember);
    this.lotsField = field("Draw lots instead of racing", this.lots);
    this.rememberField = field("Crazy remembers me after a half-hour break", this.remember);
    this.remember.addEventListener("change", () =>
      post("settings", { remember: this.remember.checked }).catch(complain),
    );
    this.element = h(
      "details",
      "rules",
      h("summary", "row", "Rules", this.summary),
      field("Preset", this.preset),
      field("Cards in a suit", this.cards),
      field("Ties", this.ties),
      this.lotsField,
      field("Prize order", this.order),
      field("Stop at the winning score", this.target),
      field("Bids stay hidden", this.hiddenBids),
      field("Spent cards lie face down", this.faceDown),
      this.rememberField,
    );
    this.choose(home.choices.rules);
    this.element.addEventListener("change", (event) => {
      const preset = event.target === this.preset && this.presets[this.preset.value];
      if (preset) this.choose(preset);
      this.refresh();
    });
  }

  /** @returns {Rules} */
  get chosen() {
    return {
      cards: Number(this.cards.value),
      players: this.players,
      ties: this.ties.value,
      first_to_target: this.target.checked,
      open_discards: !this.faceDown.checked,
      prize_order: this.order.value,
      open_bids: !this.hiddenBids.checked,
    };
  }

  get options() {
    return { lots: this.lots.checked, remember: this.remember.checked };
  }

  /** @param {Rules} rules */
  choose(rules) {
    this.cards.value = String(rules.cards);
    this.ties.value = rules.ties;
    this.target.checked = rules.first_to_target;
    this.faceDown.checked = !rules.open_discards;
    this.order.value = rules.prize_order;
    this.hiddenBids.checked = !rules.open_bids;
  }

  /**
   * @param {string[]} seats
   * @param {boolean} shared Whether people share this device, and so cannot race.
   */
  update(seats, shared) {
    this.players = seats.length;
    this.shared = shared;
    this.rememberField.hidden = !seats.includes("crazy");
    this.refresh();
  }

  refresh() {
    const rules = this.chosen;
    const isChosen = (/** @type {Rules} */ other) =>
      JSON.stringify({ ...other, players: this.players }) === JSON.stringify(this.chosen);
    this.preset.value = Object.entries(this.presets).find(([, each]) => isChosen(each))?.[0] ?? "";
    this.lotsField.hidden = rules.ties !== "first" || this.shared;
    post("rules", { rules }).then(({ summary }) => {
      if (isChosen(rules)) this.summary.textContent = summary;
    }, complain);
  }
}
