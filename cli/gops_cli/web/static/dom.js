// Building the page. Strings only ever become text nodes and attribute values, so a name stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An element. An attribute that is false or null is left out, and `--name` sets a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes] Or just its classes.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {string | Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {string | Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  const entries = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(entries)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const shown = children.flat().filter((child) => child || child === 0);
  return shown.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * As `fill`, but what looks the same stays, so that news never takes a control from under a finger.
 * Two controls that look the same must therefore do the same.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function touchUp(element, ...children) {
  const [before, after] = [[...element.childNodes], nodes(children)];
  for (const [index, wanted] of after.entries()) {
    const old = before[index];
    if (!old) element.append(wanted);
    else if (old.isEqualNode(wanted)) continue;
    else if (isContainer(old) && old.cloneNode().isEqualNode(wanted.cloneNode()))
      touchUp(old, [...wanted.childNodes]);
    else old.replaceWith(wanted);
  }
  for (const old of before.slice(after.length)) old.remove();
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
function isContainer(node) {
  return node instanceof Element && !node.matches("a, button, select");
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element only if `state` has changed, so that focus and animations in it go on.
 * @param {Element} element
 * @param {unknown} state
 * @param {() => Child | Child[]} build
 * @returns {boolean} Whether it had changed.
 */
export function redraw(element, state, build) {
  const key = JSON.stringify(state);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  fill(element, build());
  return true;
}

/**
 * A name, kept from turning the text around it if it reads right to left.
 * @param {string} text
 */
export function nameOf(text) {
  return h("bdi", "name", text);
}

/**
 * An element for each text.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string[]} texts
 */
export function each(tag, texts) {
  return texts.map((text) => h(tag, {}, text));
}

/** @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
