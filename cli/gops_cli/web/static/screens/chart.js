// A line chart that fills any width.

import { each, h, svg } from "../dom.js";

const MOST_LABELS = 14;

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
 * @param {(index: number) => void} [onPick]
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
  const every = Math.ceil(points.length / MOST_LABELS);
  const columns = points.map(({ height, label, kind = "" }, index) => {
    const shown = index % every === 0 && label;
    const column = h("div", { class: `column ${kind}`, "--height": height }, h("span", {}, shown));
    column.addEventListener("click", () => onPick?.(index));
    return column;
  });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": description },
    h("div", "scale", each("span", scale)),
    h("div", "plot", drawing, columns),
  );
}
