// A line chart that fills any width.

import { each, h, svg } from "../dom.js";

/**
 * @typedef {object} Point
 * @property {number} height From 0 to 1.
 * @property {string} label Under it.
 * @property {string} [kind] Its class.
 */

/**
 * @param {string} description For a screen reader.
 * @param {Point[]} points
 * @param {string[]} scale The labels at the top, the middle and the bottom.
 * @param {(index: number) => void} onPick
 */
export function chart(description, points, scale, onPick) {
  const corners = points.map(({ height }, index) => `${index + 0.5},${1 - height}`).join(" ");
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${points.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "grid", d: [0, 0.5, 1].map((y) => `M0 ${y}H${points.length}`).join("") }),
    svg("polygon", { points: `.5,1 ${corners} ${points.length - 0.5},1` }),
    svg("polyline", { points: corners }),
  );
  const columns = points.map(({ height, label, kind = "" }, index) => {
    const column = h("div", { class: `column ${kind}`, "--height": height }, h("span", {}, label));
    column.addEventListener("click", () => onPick(index));
    return column;
  });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": description },
    h("div", "scale", each("span", scale)),
    h("div", "plot", drawing, columns),
  );
}
