// Moving between screens, without loading the page again.

import { post } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { icon } from "./widgets.js";

/** @import {Child} from "./dom.js" */

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Show another address in place of this one, or else this one afresh. */
export function replace(path = location.pathname + location.search) {
  history.replaceState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Make a call that gives a table, and go to it.
 * @param {string} path
 * @param {object} [body]
 */
export async function goToTable(path, body) {
  go(`/table/${(await post(path, body)).id}`);
}

/**
 * @param {string} path
 * @param {Child | Child[]} label
 */
export function link(path, label, classes = "button") {
  const made = h("a", { href: path, class: classes }, label);
  made.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  });
  return made;
}

/** From practice, the way back to the review that it came from, which its address names. */
export function linkToReview() {
  const query = new URLSearchParams(location.search);
  const [match, seat] = [Number(query.get("review")), Number(query.get("seat"))];
  return match > 0 && link(`/review/${match}?seat=${seat}`, "Back to the review");
}

/**
 * Replace the screen, and start a screen reader at its heading.
 * @param {string} kind Its class.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function show(kind, title, ...children) {
  const screen = byId("screen");
  screen.className = kind;
  document.title = title ? `${title} · Goofspiel` : "Goofspiel";
  fill(screen, ...children);
  scrollTo(0, 0);
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/**
 * A screen to read, with a way back.
 * @param {string} kind
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function showPage(kind, title, ...children) {
  const back = link("/", [icon("back"), h("span", {}, "Home")], "tool");
  show(`page ${kind}`, title, h("header", {}, back, h("h1", {}, title)), ...children);
}
