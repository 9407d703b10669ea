// Takes a room's player to their next table from another screen, and back when a match is over.

import { go } from "../navigation.js";
import { Connection } from "../table/connection.js";

/** @import {Room} from "./types.js" */

const RESULTS_MS = 10_000;

/**
 * @param {string} id
 * @param {AbortSignal} left
 * @param {string} [finished] The table whose results are on the screen, which soon give way.
 */
export function followRoom(id, left, finished) {
  if (left.aborted) return;
  const following = new AbortController();
  left.addEventListener("abort", () => following.abort());
  if (finished) setTimeout(() => left.aborted || go(`/room/${id}`), RESULTS_MS);
  /** @type {string | null | undefined} Whoever has walked away from a table is not pulled back. */
  let known = finished;
  new Connection(`rooms/${id}`, following.signal, {
    onView(/** @type {Room} */ { table, over, status }) {
      if (over || status !== "in") following.abort();
      else if (table && known !== undefined && table !== known) go(`/table/${table}`);
      known = table;
    },
    onConnected() {},
    onGone: () => following.abort(),
  });
}
