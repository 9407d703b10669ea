// Links to hand to another device: the invitation, and the one that moves your own seat.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { button, openSheet } from "../widgets.js";

/**
 * @param {string} url
 * @param {string} label
 */
export function linkToCopy(url, label) {
  const address = h("input", { type: "text", readonly: true, value: url, "aria-label": label });
  const copy = button("Copy", async () => {
    address.select();
    // Plain HTTP on a home network has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  return h("div", "address row", address, copy);
}

export function onlyThisComputer() {
  const text = "Only this computer can open this link. For phones to join, start the server with ";
  return h("p", "callout", text, h("code", {}, "gops serve --lan"));
}

/** @param {string} path Of the table. */
export async function openTransfer(path) {
  const [{ token }, { invite, local }] = await Promise.all([
    post(`${path}/transfers`),
    get(`${path}/invitation`),
  ]);
  const advice =
    "Scan this or open the link there, within five minutes. It works once, and moves your seat " +
    "and this match, so give it to nobody else.";
  openSheet(
    "transfer",
    "Continue on another device",
    h("img", { src: `/api/${path}/transfer.svg?${Date.now()}`, alt: "QR code of the link" }),
    h("p", {}, advice),
    local && onlyThisComputer(),
    linkToCopy(`${invite}#seat=${token}`, "Link to your seat"),
  );
}
