// Buttons, fields, dialogs and messages that every screen shares.

import { ICONS } from "./art.js";
import { byId, capital, fill, h, svg } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

const TROUBLE_MS = 6000;

let troubleTimer = 0;

/**
 * Tell a screen reader.
 * @param {string} text
 */
export function say(text) {
  fill(byId("spoken"), h("p", {}, text));
}

/**
 * Show what went wrong, above any dialog.
 * @param {unknown} error
 */
export function complain(error) {
  const trouble = byId("trouble");
  const text = error instanceof Error ? error.message : String(error);
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const line = h("p", { class: "complaint", role: dialog ? "alert" : null }, `${capital(text)}.`);
  for (const earlier of document.querySelectorAll(".complaint")) earlier.remove();
  (dialog ?? trouble).append(line);
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => line.remove(), TROUBLE_MS);
}

/**
 * A handler that ignores its event while the last one is at work, and shows any failure.
 * @param {() => unknown} action
 */
export function oneAtATime(action) {
  let working = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (working) return;
    working = true;
    try {
      await action();
    } catch (error) {
      complain(error);
    } finally {
      working = false;
    }
  };
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {string | Attributes} [attributes]
 */
export function button(label, action, attributes = "button") {
  const made = h("button", attributes, label);
  made.type = "button";
  made.addEventListener("click", oneAtATime(action));
  return made;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", "field row", h("span", {}, label), control);
}

/** @param {string} value */
export function nameInput(value) {
  return h("input", {
    type: "text",
    value,
    required: true,
    autocomplete: "off",
    dir: "auto",
  });
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 */
export function choice(options, chosen) {
  const listed = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", {}, listed);
}

/** @param {boolean} checked */
export function toggle(checked) {
  return h("input", { type: "checkbox", role: "switch", checked });
}

/** @param {Record<string, string>} values */
export function figures(values) {
  const each = Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", "figures", each);
}

/**
 * Open a modal dialog. It leaves the page when it closes.
 * @param {string} kind Its class.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function openDialog(kind, title, ...children) {
  const attributes = { class: `panel ${kind}`, "aria-label": title };
  const dialog = h("dialog", attributes, h("h2", {}, title), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  byId("screen").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog to read, which a tap outside also closes.
 * @param {string} kind
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function openSheet(kind, title, ...children) {
  const attributes = { class: "tool close", "aria-label": "Close" };
  const close = button(icon("close"), () => dialog.close(), attributes);
  const dialog = openDialog(kind, title, close, ...children);
  closeOnTapOutside(dialog);
  return dialog;
}

/**
 * WebKit has no `closedby`. A press on the backdrop counts as one on the dialog.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnTapOutside(dialog) {
  let isOutside = false;
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isOutside = x < left || x > right || y < top || y > bottom;
  });
  dialog.addEventListener(
    "click",
    ({ target }) => isOutside && target === dialog && dialog.close(),
  );
}

/**
 * @param {string} question
 * @param {string} detail
 * @param {string[]} answers The last is the likeliest.
 * @returns {Promise<string>} Empty if it is cancelled.
 */
export function ask(question, detail, answers) {
  const actions = answers.map((answer) =>
    button(
      answer,
      () => dialog.close(answer),
      answer === answers.at(-1) ? "button primary" : "button",
    ),
  );
  actions.unshift(button("Cancel", () => dialog.close()));
  const dialog = openDialog("question", question, h("p", {}, detail), h("div", "actions", actions));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}
