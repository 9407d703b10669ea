// A table's address shows the invitation, then the wait for the others, then the match.

import { get } from "../api.js";
import { h } from "../dom.js";
import { replace } from "../navigation.js";
import { Connection } from "./connection.js";
import { Match } from "./match.js";

/** @import {Home, Invitation, Undealt, View} from "../types.js" */

/** @type {Map<string, boolean>} The tables that this page has been at, and whether each was over. */
export const visited = new Map();

/**
 * @param {Home} home
 * @param {AbortSignal} left
 * @param {string} given The table's id, perhaps with punctuation that a chat app left on it.
 */
export async function showTable(home, left, given) {
  const id = /^[\w-]+/.exec(given)?.[0] ?? "none";
  const token = /^#seat=(\w+)/.exec(location.hash)?.[1];
  visited.set(id, false);
  /** @type {Invitation} */
  const invitation = await get(`tables/${id}/invitation`);
  const isDealt = invitation.seated && !invitation.free && !token;
  const waiting = isDealt ? undefined : await import("./lobby.js");
  if (left.aborted) return;
  if (invitation.room) return replace(`/room/${invitation.room}`);
  history.replaceState(null, "", `/table/${id}${location.search}${token ? `#seat=${token}` : ""}`);
  if (token) return waiting?.showTransfer(id, token);
  if (!invitation.seated) return waiting?.showInvitation(id, invitation, home.name);
  // If the table cannot go on, this says why. A socket would not.
  const first = await get(`tables/${id}`).catch((error) => {
    if (!error.isGone) throw error;
  });
  if (left.aborted) return;
  if (!first) return replace(); // The seat has gone since the invitation, which will now say so.
  const { room } = first;

  /** @type {import("./lobby.js").Lobby | undefined} */
  let lobby;
  /** @type {Match | undefined} */
  let match;
  let isFollowing = false;
  const connection = new Connection(`tables/${id}`, left, {
    onView(/** @type {View | Undealt} */ view) {
      if (view.match === 0) {
        lobby ??= waiting && new waiting.Lobby(connection, invitation, home);
        lobby?.draw(/** @type {Undealt} */ (view));
      } else {
        match ??= new Match(connection, home, left);
        match.receive(/** @type {View} */ (view));
        visited.set(id, view.over);
        if (room && view.over && !isFollowing) {
          isFollowing = true;
          import("../room/follow.js").then(({ followRoom }) => followRoom(room, left, true));
        }
      }
    },
    onConnected: offlineNotice(left),
    onGone: replace,
  });
}

/**
 * Gives the function that shows or hides it.
 * @param {AbortSignal} left
 */
export function offlineNotice(left) {
  const offline = h("aside", {
    class: "offline",
    "aria-label": "Connection",
    "aria-live": "polite",
  });
  document.body.append(offline);
  left.addEventListener("abort", () => offline.remove());
  return (/** @type {boolean} */ connected) => {
    offline.textContent = connected ? "" : "Reconnecting…";
  };
}
