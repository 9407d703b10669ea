// Before the deal: taking a seat, and inviting others to theirs.

import { post } from "../api.js";
import { emblem, suitOf } from "../cards.js";
import { capital, fill, h, nameOf } from "../dom.js";
import { go, link, show } from "../navigation.js";
import { title } from "../screens/opening.js";
import { button, field, nameInput, oneAtATime } from "../widgets.js";

/** @import {Invitation, Seats, Undealt} from "../types.js" */

/**
 * @param {string} id
 * @param {Invitation} invitation
 * @param {string} name
 * @param {() => void} onSeated
 */
export function showInvitation(id, invitation, name, onSeated) {
  const input = nameInput(name);
  const form = h("form", "panel");
  if (invitation.free) {
    const seats = /** @type {Seats} */ (invitation);
    const host = seats.names.find((_, seat) => !seats.bots[seat]);
    fill(
      form,
      h("h2", {}, h("bdi", {}, host), " invites you"),
      describeRules(seats),
      h("ol", "seats", seatRows(seats)),
      field("Your name", input),
      h("button", "button primary play", "JOIN"),
    );
  } else {
    fill(
      form,
      h("h2", {}, "This table is full"),
      h("p", {}, "Every seat is taken, but you can open a table of your own."),
      link("/", "Home"),
    );
  }
  const join = () => post(`tables/${id}/seats`, { name: input.value }).then(onSeated);
  form.addEventListener("submit", oneAtATime(join));
  show("opening", "Invitation", title(), h("div", "choices stack", form));
}

export class Lobby {
  seats = h("ol", { class: "seats", "aria-live": "polite" });
  rules = h("div");

  /**
   * @param {string} id
   * @param {Invitation} invitation
   */
  constructor(id, { invite, local }) {
    const address = h("input", {
      type: "text",
      readonly: true,
      value: invite,
      "aria-label": "Invitation link",
    });
    const copy = button("Copy", async () => {
      address.select();
      // Plain HTTP on a home network has no navigator.clipboard.
      if (navigator.clipboard) await navigator.clipboard.writeText(invite);
      else document.execCommand("copy");
      copy.textContent = "Copied";
    });
    this.close = button(
      "Close the table",
      () => post(`tables/${id}/close`).then(() => go("/")),
      "link",
    );
    const code = h("img", {
      src: `/api/tables/${id}/invitation.svg`,
      alt: "QR code of the invitation link",
    });
    const advice = local
      ? [
          "Only this computer can open this link. For phones to join, start the server with ",
          h("code", {}, "gops serve --lan"),
        ]
      : "Friends scan the code, or open the link.";
    const panel = h(
      "div",
      "panel",
      h("h1", {}, "Invite your friends"),
      code,
      h(
        "div",
        "stack",
        h("p", local ? "callout" : {}, advice),
        h("div", "address row", address, copy),
        this.seats,
        this.rules,
      ),
      h("nav", {}, link("/", "Home", "link"), this.close),
    );
    show("notice-board lobby", "Waiting for players", panel);
  }

  /** @param {Undealt} view */
  draw(view) {
    this.close.hidden = view.seat !== view.bots.indexOf(null);
    fill(this.rules, describeRules(view));
    fill(
      this.seats,
      seatRows(view, (seat) => (seat === view.seat ? "you" : view.away[seat] ? "away" : "")),
    );
  }
}

/**
 * @param {Seats} seats
 * @param {(seat: number) => string} [note]
 */
function seatRows({ names, bots }, note = () => "") {
  return names.map((name, seat) =>
    h(
      "li",
      name ? "row" : "row free",
      emblem(suitOf(seat)),
      name ? nameOf(name) : "A free seat",
      h("small", {}, bots[seat] ? "bot" : note(seat)),
    ),
  );
}

/** @param {Seats} seats */
function describeRules({ rules, words }) {
  return h("p", "aside", capital([`${rules.cards} cards`, ...words.rules].join(", ")));
}
