// A room's page, for the projector and for each phone. It sends a player to their table.

import { get } from "../api.js";
import { fill, h, redraw, touchUp } from "../dom.js";
import { go, link, replace, show } from "../navigation.js";
import { Connection } from "../table/connection.js";
import { describeRules } from "../table/lobby.js";
import { offlineNotice } from "../table/screen.js";
import { linkToCopy, onlyThisComputer } from "../table/sharing.js";
import { button, complain, field, nameInput, oneAtATime, openSheet } from "../widgets.js";
import { drawTables, ownMatches, podium, standings, watched } from "./boards.js";
import { hostControls, openPlayer, showNewRoom } from "./hosting.js";

/** @import {Home} from "../types.js" */
/** @import {Room} from "./types.js" */

const FIT_AT_FULL_SIZE = 12; // Names.

document.head.append(h("link", { rel: "stylesheet", href: "/static/styles/room.css" }));

/**
 * @param {Home} home
 * @param {AbortSignal} left
 * @param {string} given The room's id, perhaps with punctuation that a chat app left on it.
 */
export async function showRoom(home, left, given) {
  if (!given && home.owner) return showNewRoom(home);
  const id = /^\w+/.exec(given)?.[0] ?? "none";
  const invitation = await get(`rooms/${id}/invitation`);
  if (left.aborted) return;
  history.replaceState(null, "", `/room/${id}`);
  new RoomPage(`rooms/${id}`, invitation, home, left);
}

class RoomPage {
  heading = h("header");
  news = h("p", { class: "news", role: "status" });
  controls = h("div", "actions");
  podium = h("div", "winners");
  matches = h("section", "panel list");
  standings = h("section", "panel list ranking");
  tiles = h("div", "pairings");
  tables = h("section", "panel", h("h2", {}, "Tables"), this.tiles);
  /** @type {Room | undefined} */
  #room;
  hostPlays = false;
  /** @type {((room: Room) => unknown) | undefined} Draws the table that is being watched. */
  #watching;

  /**
   * @param {string} path
   * @param {{invite: string, local: boolean}} invitation
   * @param {Home} home
   * @param {AbortSignal} left
   */
  constructor(path, { invite, local }, home, left) {
    this.home = home;
    this.connection = new Connection(path, left, {
      onView: (room) => (room.table ? go(`/table/${room.table}`) : this.#draw(room)),
      onConnected: offlineNotice(left),
      onGone: replace,
    });
    this.send = this.connection.send.bind(this.connection);
    const name = nameInput(home.name);
    this.form = h("form", "panel", field("Your name", name), h("button", "button primary", "JOIN"));
    this.form.addEventListener(
      "submit",
      oneAtATime(() => this.send("players", { name: name.value })),
    );
    this.invitation = h(
      "section",
      "panel invitation",
      h("h2", {}, "Scan to join"),
      h("img", { src: `/api/${path}/invitation.svg`, alt: "QR code of the invitation link" }),
      local && onlyThisComputer(),
      linkToCopy(invite, "Invitation link"),
    );
  }

  /** @param {Room} room */
  #draw(room) {
    const { host, over, round, status } = room;
    if (!this.heading.isConnected) {
      fill(this.heading, h("h1", {}, h("bdi", {}, room.name)), describeRules(room), this.news);
      const side = h("div", "stack entry", host && this.invitation, this.form, this.matches);
      const boards = h("div", "stack boards", this.podium, this.tables, this.standings);
      show(
        host ? "room hosted" : "room",
        room.name,
        this.heading,
        host && this.controls,
        side,
        boards,
        !host && this.controls,
      );
    }
    // A projector cannot be scrolled, so a crowd is written smaller.
    const scale = Math.sqrt(FIT_AT_FULL_SIZE / Math.max(room.standings.length, FIT_AT_FULL_SIZE));
    this.tables.parentElement?.style.setProperty("--scale", `${scale}`);
    this.heading.parentElement?.classList.toggle("begun", round > 0);
    redraw(this.news, describe(room), () => describe(room));
    this.invitation.hidden = over;
    this.form.hidden = over || status !== null || (host && !this.hostPlays);
    this.matches.hidden = !room.matches.length;
    this.tables.hidden = over || !room.tables.length;
    this.podium.hidden = !(over && round);
    touchUp(this.controls, this.#controls(room));
    touchUp(this.matches, ownMatches(room));
    redraw(this.podium, over && room.standings, () => podium(room));
    touchUp(
      this.standings,
      standings(room, (standing) => openPlayer(standing, this.send)),
    );
    this.#room = room;
    drawTables(this.tiles, room, (number) => this.#watch(this.#room ?? room, number));
    this.#watching?.(room);
  }

  /** @param {Room} room */
  #controls(room) {
    const { host, over, status } = room;
    const href = `/api/${this.connection.path}/standings.csv`;
    if (over)
      return [h("a", { class: "button", href }, "Download the standings"), link("/", "Home")];
    const play = () => {
      this.hostPlays = true;
      this.form.hidden = false;
      this.form.querySelector("input")?.focus();
    };
    const name = room.standings.find(({ player }) => player === room.player)?.name;
    return [
      ...(host ? hostControls(room, this.home, this.send) : []),
      host && !status && button("Play too", play),
      status === "in" && button("Leave the room", () => this.send("leave", {})),
      status === "left" &&
        button("Join again", () => this.send("players", { name }), "button primary"),
      link("/", "Home"),
    ];
  }

  /**
   * @param {Room} first
   * @param {number} number
   */
  #watch(first, number) {
    const content = h("div", "stack");
    const sheet = openSheet("rounds-sheet watching", `Table ${number}`, content);
    let shown = "";
    this.#watching = async (room) => {
      const table = room.tables[number - 1];
      if (!sheet.open || !table || room.round !== first.round) return sheet.close();
      if (shown === JSON.stringify(table)) return;
      const wanted = JSON.stringify(table);
      shown = wanted;
      const seen = await get(`${this.connection.path}/tables/${number}`).catch(complain);
      if (seen && shown === wanted) fill(content, watched(room, table.names, seen));
    };
    this.#watching(first);
  }
}

/** @param {Room} room */
function describe({ over, round, rounds, status, tables, standings, player }) {
  if (status === "removed") return "The host has removed you from this room.";
  const me = standings.find((standing) => standing.player === player);
  const place = me && round ? `Your place is ${me.place} of ${standings.length}.` : "";
  if (over) return `The tournament is over. ${place}`;
  const playing = tables.filter(({ results }) => !results).length;
  const state = playing
    ? `${playing} ${playing > 1 ? "tables are" : "table is"} still playing.`
    : "";
  const stage = round
    ? `Round ${round} of ${rounds}. ${state}`
    : `${rounds} ${rounds > 1 ? "rounds" : "round"} to play.`;
  if (status === "left") return `${stage} You are sitting out.`;
  if (!me || round === rounds) return `${stage} ${place}`;
  return `${stage} You are in as ${me.name}. ${place} Keep this page open for round ${round + 1}.`;
}
