// Keeps your place at a finished table while you look at another screen, such as its review.

import { h, touchUp } from "../dom.js";
import { go, link } from "../navigation.js";
import { Connection } from "./connection.js";
import { describeRematch } from "./notices.js";

/** @import {View} from "../types.js" */

/**
 * Takes you back when the rematch that you asked for is dealt.
 * @param {string} id
 * @param {AbortSignal} left
 * @param {boolean} showsWay Whether the screen has no way back of its own.
 */
export function keepPlace(id, left, showsWay) {
  if (left.aborted) return;
  const bar = h("aside", { class: "way-back row", "aria-label": "Your table", hidden: true });
  document.body.prepend(bar);
  left.addEventListener("abort", () => bar.remove());
  new Connection(`tables/${id}`, left, {
    onView(/** @type {View} */ view) {
      if (!view.over) return go(`/table/${id}`);
      const news = describeRematch(view);
      bar.hidden = !(showsWay || news);
      touchUp(bar, h("p", { role: "status" }, news), link(`/table/${id}`, "Back to the table"));
    },
    onConnected() {},
    onGone: () => bar.remove(),
  });
}
