// A table's address shows the invitation, then the wait for the others, then the match.

import { get } from "../api.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { Connection } from "./connection.js";
import { Match } from "./match.js";

/** @import {Home, Invitation, Undealt, View} from "../types.js" */

/** The table at which this browser last had a seat. */
let satAt = "";

/**
 * @param {Home} home
 * @param {AbortSignal} left
 * @param {string} given The table's id, perhaps with punctuation that a chat app left on it.
 */
export async function showTable(home, left, given) {
  const id = /^[\w-]+/.exec(given)?.[0] ?? "none";
  const token = /^#seat=(\w+)/.exec(location.hash)?.[1];
  /** @type {Invitation} */
  const invitation = await get(`tables/${id}/invitation`);
  const isDealt = invitation.seated && !invitation.free && !token;
  const waiting = isDealt ? undefined : await import("./lobby.js");
  if (left.aborted) return;
  history.replaceState(null, "", `/table/${id}${location.search}${token ? `#seat=${token}` : ""}`);
  const reload = () => {
    history.replaceState(null, "", `/table/${id}`);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  if (token) return waiting?.showTransfer(id, token, reload);
  if (!invitation.seated)
    return waiting?.showInvitation(id, invitation, home.name, satAt === id, reload);
  satAt = id;
  // If the table cannot go on, this says why. A socket would not.
  const { room } = await get(`tables/${id}`);
  if (left.aborted) return;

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
        if (room && "over" in view && view.over && !isFollowing) {
          isFollowing = true;
          import("../room/follow.js").then(({ followRoom }) => followRoom(room, left, id));
        }
      }
    },
    onConnected: offlineNotice(left),
    onGone: () => (room ? go(`/room/${room}`) : reload()),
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
