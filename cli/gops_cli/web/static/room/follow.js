// Takes a room's player to their next table from another screen, and back when a match is over.

import { go } from "../navigation.js";
import { Connection } from "../table/connection.js";
import { visited } from "../table/screen.js";

/** @import {Room} from "./types.js" */

const RESULTS_MS = 10_000;

/**
 * @param {string} id
 * @param {AbortSignal} left
 * @param {boolean} [fromResults] They are on the screen, and soon give way.
 */
export function followRoom(id, left, fromResults) {
  if (left.aborted) return;
  if (fromResults) setTimeout(() => left.aborted || go(`/room/${id}`), RESULTS_MS);
  const connection = new Connection(`rooms/${id}`, left, {
    onView(/** @type {Room} */ { table, over, status }) {
      if (over || status !== "in") connection.end();
      // Whoever has walked away from a table is not pulled back.
      else if (table && !visited.has(table)) go(`/table/${table}`);
    },
    onConnected() {},
    onGone() {},
  });
}
