// Before the deal: taking a seat, and inviting others to theirs.

import { post } from "../api.js";
import { emblem, suitOf } from "../cards.js";
import { capital, fill, h, nameOf, touchUp } from "../dom.js";
import { go, link, replace, show } from "../navigation.js";
import { title } from "../screens/opening.js";
import { button, choice, complain, field, nameInput, oneAtATime } from "../widgets.js";
import { linkToCopy, onlyThisComputer, openTransfer } from "./sharing.js";

/** @import {Child} from "../dom.js" */
/** @import {Home, Invitation, Seats, Undealt} from "../types.js" */
/** @import {Connection} from "./connection.js" */

const FREE = "free";
const HOW_TO_MOVE =
  "Is one of the seats yours, in another browser or a chat app? Open the table there, and choose " +
  "“Continue on another device”. During a match, that is in the menu.";

/**
 * @param {string} id
 * @param {Invitation} invitation
 * @param {string} name
 */
export function showInvitation(id, invitation, name) {
  const input = nameInput(name);
  const form = h("form", "panel");
  const lost =
    invitation.had_seat &&
    h("p", "callout", "Your seat has moved to another device, or was given up.");
  if (invitation.free) {
    const seats = /** @type {Seats} */ (invitation);
    const host = seats.names[seats.host];
    fill(
      form,
      h("h2", {}, h("bdi", {}, host), " invites you"),
      lost,
      describeRules(seats),
      h("ol", "seats", seatRows(seats)),
      field("Your name", input),
      h("button", "button primary play", "JOIN"),
      h("p", "aside", HOW_TO_MOVE),
    );
  } else {
    fill(
      form,
      h("h2", {}, "This table is full"),
      lost || h("p", {}, HOW_TO_MOVE),
      h("p", {}, "You can also open a table of your own."),
      link("/", "Home"),
    );
  }
  const join = () => takeSeat(id, { name: input.value });
  form.addEventListener("submit", oneAtATime(join));
  show("opening", "Invitation", title(), h("div", "choices stack", form));
}

/**
 * It takes a tap, so that a chat app's preview of the link moves nothing.
 * @param {string} id
 * @param {string} token
 */
export function showTransfer(id, token) {
  const panel = h(
    "div",
    "panel",
    h("h2", {}, "Move your seat here?"),
    h("p", {}, "You play on in this browser, and the other one gives up the seat."),
    button("Continue here", () => takeSeat(id, { token }), "button primary"),
  );
  show("opening", "Your seat", title(), h("div", "choices stack", panel));
}

/**
 * The table may have filled or closed since its screen was drawn, so a refusal draws it afresh too.
 * @param {string} id
 * @param {{name: string} | {token: string}} claim
 */
async function takeSeat(id, claim) {
  await post(`tables/${id}/seats`, claim).catch((error) => {
    if (!error.isGone && error.status !== 409) throw error;
    complain(error);
  });
  replace();
}

export class Lobby {
  seats = h("ol", { class: "seats", "aria-live": "polite" });
  rules = h("div");

  /**
   * @param {Connection} connection
   * @param {Invitation} invitation
   * @param {Home} home
   */
  constructor(connection, { invite, local }, home) {
    const { path } = connection;
    this.connection = connection;
    this.bots = home.bots;
    this.close = button("Close the table", () => post(`${path}/close`).then(() => go("/")), "link");
    const panel = h(
      "div",
      "panel",
      h("h1", {}, "Invite your friends"),
      h("img", { src: `/api/${path}/invitation.svg`, alt: "QR code of the invitation link" }),
      h(
        "div",
        "stack",
        local ? onlyThisComputer() : h("p", {}, "Friends scan the code, or open the link."),
        linkToCopy(invite, "Invitation link"),
        this.seats,
        this.rules,
      ),
      h(
        "nav",
        {},
        link("/", "Home", "link"),
        button("Get up", () => connection.leave(), "link"),
        this.close,
        button("Continue on another device", () => openTransfer(path), "link"),
      ),
    );
    show("notice-board lobby", "Waiting for players", panel);
  }

  /** @param {Undealt} view */
  draw(view) {
    const isHost = view.seat === view.host;
    this.close.hidden = !isHost;
    fill(this.rules, describeRules(view));
    touchUp(
      this.seats,
      seatRows(view, (seat) => {
        if (seat === view.seat) return ["you"];
        return [view.away[seat] && "away", isHost && this.#reseating(view, seat)];
      }),
    );
  }

  /**
   * @param {Undealt} view
   * @param {number} seat
   */
  #reseating({ names }, seat) {
    /** @type {[string, string][]} */
    const options = [["", "Change…"]];
    if (names[seat]) options.push([FREE, "Free the seat"]);
    for (const bot of this.bots) options.push([`bot ${bot.seat}`, `Give it to ${bot.name}`]);
    const select = choice(options, "");
    select.setAttribute("aria-label", `Change seat ${seat + 1}`);
    select.addEventListener("change", () => {
      const bot = select.value === FREE ? null : select.value.slice("bot ".length);
      select.value = "";
      this.connection.send("reseat", { seat, bot }).catch(complain);
    });
    return select;
  }
}

/**
 * @param {Seats} seats
 * @param {(seat: number) => Child[]} [notes]
 */
function seatRows({ names, bots }, notes = () => []) {
  return names.map((name, seat) =>
    h(
      "li",
      name ? "row" : "row free",
      emblem(suitOf(seat)),
      name ? nameOf(name) : "A free seat",
      h("small", "row", bots[seat] && "bot", notes(seat)),
    ),
  );
}

/** @param {Pick<Seats, "rules" | "words" | "clock">} seats */
export function describeRules({ rules, words, clock }) {
  const phrases = [`${rules.cards} cards`, ...words.rules, clock && `${clock} seconds a bid`];
  return h("p", "aside", capital(phrases.filter(Boolean).join(", ")));
}
