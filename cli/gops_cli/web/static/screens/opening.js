// The opening screen: who plays, under which rules, and the way to everything else.

import { post } from "../api.js";
import { face, PRIZES } from "../cards.js";
import { fill, h, nameOf } from "../dom.js";
import { goToTable, link, show } from "../navigation.js";
import { ask, button, choice, field, nameInput, oneAtATime } from "../widgets.js";
import { openHelp } from "./help.js";
import { RulesForm } from "./rules-form.js";

/** @import {Child} from "../dom.js" */
/** @import {Home} from "../types.js" */

const PERSON = "person";
const EMPTY = "";
const ABANDON = "Abandon and deal";
const SIDES = ["North", "South", "West", "East", "Northwest", "Southeast"];
const MORE_SEATS = ["Third seat", "Fourth seat", "Fifth seat", "Sixth seat"];
const LEVEL_CARDS = [3, 11, 12, 13];
const MOST_SHOWN = 3; // Of your unfinished matches, and of your tables.
const CLOCKS = [5, 10, 15, 20, 30, 45, 60, 90, 120];
const COMPANY = { bots: "Bots", friends: "Friends", device: "One device" };

/** @type {{form: DealForm, madeFrom: string} | undefined} It keeps the choices made so far. */
let kept;

/** @param {Home} home */
export function showOpening(home) {
  const madeFrom = JSON.stringify([home.choices, home.name, home.bots]);
  if (kept?.madeFrom !== madeFrom) kept = { form: new DealForm(home), madeFrom };
  const { form } = kept;
  form.home = home;
  const more = [
    button("Learn in a minute", () => goToTable("guided"), "link"),
    button("Rules and tips", () => openHelp(form.rules.chosen, home), "link"),
    link("/puzzle", "Puzzle of the day", "link"),
    link("/statistics", "Statistics", "link"),
    link("/history", "History", "link"),
    home.owner && link("/room", "Host a room", "link"),
  ];
  show(
    "opening",
    "",
    title(),
    h("div", "choices stack", unfinished(home), form.element),
    h("nav", {}, more),
  );
}

/** @param {string} chosen */
export function clockChoice(chosen) {
  /** @type {[string, string][]} */
  const clocks = CLOCKS.map((seconds) => [`${seconds}`, `${seconds} seconds a bid`]);
  return choice([["", "None"], ...clocks], chosen);
}

export function title() {
  const cards = [
    face(1, "clubs"),
    face(11, "spades"),
    face(13, PRIZES),
    face(12, "hearts"),
    face(7, "hearts"),
  ];
  const fan = cards.map((card, index) => h("span", { "--place": index - 2 }, card));
  return h(
    "header",
    "title",
    h("div", "spread", fan),
    h("h1", {}, "Goofspiel"),
    h("p", "row", "The game of pure strategy"),
  );
}

/** @param {Home} home */
function unfinished(home) {
  const label = (/** @type {string} */ text) => [h("b", {}, "CONTINUE"), " ", h("small", {}, text)];
  const tables = home.tables
    .slice(0, MOST_SHOWN)
    .map(({ table, text }) => link(`/table/${table}`, label(text), "button continue"));
  const matches = home.unfinished
    .slice(0, MOST_SHOWN)
    .map(({ match, text }) =>
      button(label(text), () => goToTable(`matches/${match}/resume`), "button continue"),
    );
  const more = home.unfinished.length + home.tables.length - matches.length - tables.length;
  const rooms = home.rooms
    .slice(0, MOST_SHOWN)
    .map(({ room, name }) =>
      link(`/room/${room}`, [h("b", {}, "ROOM"), " ", h("small", {}, name)], "button continue"),
    );
  return [
    ...rooms,
    ...matches,
    ...tables,
    more > 0 && link("/history", `${more} more to continue`, "link"),
  ];
}

class DealForm {
  /** @param {Home} home */
  constructor(home) {
    const { bots, people } = home.choices;
    const shared = people.length > 1;
    this.home = home;
    this.rules = new RulesForm(home);
    this.company = radios(
      "company",
      "Play with",
      Object.entries(COMPANY),
      shared ? "device" : "bots",
    );
    this.level = radios("level", "Your opponent", levelOptions(home), bots[0] ?? "");
    this.about = h("p", { class: "about", "aria-live": "polite" });
    this.ownName = nameInput(home.name);
    this.names = SIDES.map((side, seat) => nameInput((shared && people[seat]) || side));
    this.fields = h("div", "names");
    /** @type {[string, string][]} */
    const sitters = [
      [EMPTY, "Empty"],
      [PERSON, "Another person"],
    ];
    for (const { seat, name } of home.bots) sitters.push([seat, name]);
    const last = [...people.map(() => PERSON), ...bots].slice(2, home.choices.rules.players);
    this.more = MORE_SEATS.map((_, index) => choice(sitters, last[index] ?? EMPTY));
    this.moreFields = this.more.map((select, index) => field(MORE_SEATS[index] ?? "", select));
    this.clock = clockChoice("");
    this.clockField = field("Clock", this.clock);
    this.element = h(
      "form",
      "panel",
      this.company,
      this.level,
      this.about,
      this.fields,
      this.moreFields,
      this.clockField,
      this.rules.element,
      h("button", "button primary play", "PLAY"),
    );
    for (const control of [this.company, this.level, ...this.more]) {
      control.addEventListener("change", () => this.update());
    }
    this.element.addEventListener(
      "submit",
      oneAtATime(() => this.deal()),
    );
    this.update();
  }

  get seats() {
    const second = picked(this.company) === "bots" ? picked(this.level) : PERSON;
    const seats = [PERSON, second, ...this.more.map(({ value }) => value), EMPTY];
    return seats.slice(0, seats.indexOf(EMPTY));
  }

  /** The inputs for the names of those at this device. Alone against bots there is none. */
  get nameInputs() {
    const company = picked(this.company);
    const people = this.seats.filter((seat) => seat === PERSON).length;
    return { friends: [this.ownName], device: this.names.slice(0, people) }[company] ?? [];
  }

  update() {
    const company = picked(this.company);
    for (const select of this.more) {
      const person = /** @type {HTMLOptionElement} */ (select.options[1]);
      person.disabled = company === "bots";
      if (person.disabled && person.selected) select.value = EMPTY;
    }
    // Each seat is offered once the one before it is taken.
    for (const [index, row] of this.moreFields.entries())
      row.hidden = index + 2 > this.seats.length;
    this.level.hidden = company !== "bots";
    this.clockField.hidden = company !== "friends";
    this.about.textContent =
      {
        friends: "You get a link and a QR code. Each friend plays on their own phone.",
        device: "Pass this device around. A cover hides each turn from the others.",
      }[company] ??
      this.home.bots.find(({ seat }) => seat === picked(this.level))?.about ??
      "";
    const label = (/** @type {number} */ seat) =>
      company === "device" ? `Player ${seat + 1}` : "Your name";
    fill(
      this.fields,
      this.nameInputs.map((input, seat) => field(label(seat), input)),
    );
    this.rules.update(this.seats, company === "device");
  }

  async deal() {
    const [name, ...sharing] = this.nameInputs.map((input) => input.value);
    const people = JSON.stringify([name ?? "You", ...sharing]);
    const earlier = this.home.unfinished.find((match) => JSON.stringify(match.people) === people);
    if (earlier && picked(this.company) !== "friends") {
      const detail = `${earlier.text}. ${earlier.abandoning}`;
      const answer = await ask("Keep your unfinished match?", detail, [ABANDON, "Keep and deal"]);
      if (!answer) return;
      if (answer === ABANDON) {
        this.home.unfinished = this.home.unfinished.filter((match) => match !== earlier);
        await post(`matches/${earlier.match}/abandon`);
      }
    }
    await goToTable("tables", {
      name,
      sharing,
      seats: this.seats,
      rules: this.rules.chosen,
      clock: this.clockField.hidden ? null : Number(this.clock.value) || null,
      ...this.rules.options,
    });
    kept = undefined;
  }
}

/**
 * @param {Home} home
 * @returns {[string, Child[]][]}
 */
function levelOptions(home) {
  return home.bots.map(({ seat, name }, index) => [
    seat,
    [face(LEVEL_CARDS[index] ?? 1, "spades"), nameOf(name)],
  ]);
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: Child | Child[]][]} options
 * @param {string} chosen
 */
function radios(name, legend, options, chosen) {
  const labels = options.map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", name, h("legend", "unseen", legend), labels);
}

/** @param {HTMLFieldSetElement} group */
function picked(group) {
  return /** @type {HTMLInputElement} */ (group.querySelector(":checked")).value;
}
