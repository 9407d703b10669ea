// Shows the screen that the address names.

import { ApiError, get, post } from "./api.js";
import { capital, h } from "./dom.js";
import { link, show } from "./navigation.js";
import { showOpening } from "./screens/opening.js";
import { switches } from "./switches.js";
import { showTable, visited } from "./table/screen.js";
import { complain } from "./widgets.js";

/** @import {Home} from "./types.js" */

const RETRY_MS = 2000;
const NO_COOKIES =
  "The game needs one cookie, to know which seat is yours. No seat has been taken. Allow cookies " +
  "for this site and load the page again, or open the link in another browser.";

/** @typedef {(home: Home, left: AbortSignal, id: string) => unknown} Screen */

/** @type {Record<string, () => Promise<Screen>>} Those that a first match can do without load late. */
const SCREENS = {
  history: async () => (await import("./screens/history.js")).showHistory,
  puzzle: async () => (await import("./screens/puzzle.js")).showPuzzle,
  review: async () => (await import("./screens/review.js")).showReview,
  room: async () => (await import("./room/screen.js")).showRoom,
  statistics: async () => (await import("./screens/statistics.js")).showStatistics,
  table: async () => showTable,
};

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  const [, name = "", id = ""] = location.pathname.split("/");
  try {
    await logIn();
    /** @type {Home} */
    const home = await get("home");
    // The first answer may only have set the cookie, as when the page came from a cache.
    const keepsCookies = home.cookies || (await get("home")).cookies;
    const showScreen = (await SCREENS[name]?.()) ?? showOpening;
    if (left.aborted) return;
    if (!keepsCookies) return showNotice("Cookies are blocked", NO_COOKIES);
    Object.assign(switches, home.switches);
    if (name !== "table") await listenForDeals(home, left, name);
    if (!left.aborted) await showScreen(home, left, id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!left.aborted) showFailure(error, left);
  }
}

/**
 * A rematch or a room's round fetches you from any other screen, even if it was dealt a moment ago.
 * @param {Home} home
 * @param {AbortSignal} left
 * @param {string} screen
 */
async function listenForDeals(home, left, screen) {
  const finished = home.tables.find(({ table, over }) => over || visited.get(table))?.table;
  if (finished) {
    visited.set(finished, true);
    (await import("./table/return.js")).keepPlace(finished, left, screen !== "");
  }
  const room = screen !== "room" && home.rooms[0]?.room;
  if (room) (await import("./room/follow.js")).followRoom(room, left);
}

/** Trade the key in the owner's link for a login, and take it out of the address. */
async function logIn() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return;
  await post("session", { key }).catch((error) => {
    if (error.status !== 403) throw error;
    complain(error);
  });
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {ApiError} error
 * @param {AbortSignal} left
 */
function showFailure(error, left) {
  const title = error.mayPass ? "Reconnecting…" : "Nothing to show";
  showNotice(title, `${capital(error.message)}.`, link("/", "Home"));
  if (error.mayPass) setTimeout(() => left.aborted || route(), RETRY_MS);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} [way] Out of here.
 */
function showNotice(title, text, way) {
  show("notice-board", title, h("div", "panel", h("h1", {}, title), h("p", {}, text), way));
}

if (!document.documentElement.classList.contains("too-old")) {
  addEventListener("popstate", route);
  route();
}
