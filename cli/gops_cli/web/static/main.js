// Shows the screen that the address names.

import { ApiError, get, post } from "./api.js";
import { capital, h } from "./dom.js";
import { link, show } from "./navigation.js";
import { showHistory } from "./screens/history.js";
import { showOpening } from "./screens/opening.js";
import { showReview } from "./screens/review.js";
import { showStatistics } from "./screens/statistics.js";
import { switches } from "./switches.js";
import { showTable } from "./table/screen.js";
import { complain } from "./widgets.js";

/** @import {Home} from "./types.js" */

const RETRY_MS = 2000;

/** @type {Record<string, (home: Home, left: AbortSignal, id: string) => unknown>} */
const SCREENS = {
  history: showHistory,
  review: showReview,
  statistics: showStatistics,
  table: showTable,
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
    if (left.aborted) return;
    Object.assign(switches, home.switches);
    await (SCREENS[name] ?? showOpening)(home, left, id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!left.aborted) showFailure(error, left);
  }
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
  const cause = h("p", {}, `${capital(error.message)}.`);
  show("notice-board", title, h("div", "panel", h("h1", {}, title), cause, link("/", "Home")));
  if (error.mayPass) setTimeout(() => left.aborted || route(), RETRY_MS);
}

addEventListener("popstate", route);
route();
