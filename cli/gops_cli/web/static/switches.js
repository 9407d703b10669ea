// Sound and animation, on or off. The server keeps them, and shares the owner's with `gops play`.

import { post } from "./api.js";

export const switches = { sound: true, animation: true };

/**
 * @param {keyof typeof switches} name
 * @param {boolean} on
 */
export function setSwitch(name, on) {
  switches[name] = on;
  return post("settings", { [name]: on });
}
