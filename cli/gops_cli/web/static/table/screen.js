// A table's address shows the invitation, then the wait for the others, then the match.

import { get } from "../api.js";
import { h } from "../dom.js";
import { Connection } from "./connection.js";
import { Lobby, showInvitation } from "./lobby.js";
import { Match } from "./match.js";

/** @import {Home, Invitation, Undealt, View} from "../types.js" */

/**
 * @param {Home} home
 * @param {AbortSignal} left
 * @param {string} id
 */
export async function showTable(home, left, id) {
  /** @type {Invitation} */
  const invitation = await get(`tables/${id}/invitation`);
  if (left.aborted) return;
  const reload = () => dispatchEvent(new PopStateEvent("popstate"));
  if (!invitation.seated) return showInvitation(id, invitation, home.name, reload);
  await get(`tables/${id}`); // If the table cannot go on, this says why. A socket would not.
  if (left.aborted) return;

  const offline = h("aside", {
    class: "offline",
    "aria-label": "Connection",
    "aria-live": "polite",
  });
  document.body.append(offline);
  left.addEventListener("abort", () => offline.remove());

  /** @type {Lobby | undefined} */
  let lobby;
  /** @type {Match | undefined} */
  let match;
  const connection = new Connection(id, left, {
    onView(view) {
      if (view.match === 0) {
        lobby ??= new Lobby(id, invitation);
        lobby.draw(/** @type {Undealt} */ (view));
      } else {
        match ??= new Match(connection, home, left);
        match.receive(/** @type {View} */ (view));
      }
    },
    onConnected(connected) {
      offline.textContent = connected ? "" : "Reconnecting…";
    },
    onGone: reload,
  });
}
