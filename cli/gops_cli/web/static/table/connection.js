// Keeps the view of a seat or a room coming, through lost networks, locked phones and restarts of the server.

import { ApiError, get, post } from "../api.js";
import { go } from "../navigation.js";

/** @import {View} from "../types.js" */

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 5000; // A socket that takes longer to answer only looks open.
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/**
 * @typedef {object} Listener
 * @property {(view: any) => void} onView Each is newer than the last.
 * @property {(connected: boolean) => void} onConnected
 * @property {() => void} onGone The table is gone, or cannot go on. The connection has then ended.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #revision = -1;
  #retry = FIRST_RETRY_MS;
  #timer = 0;
  #listener;
  #ending = new AbortController();
  #ended = this.#ending.signal;

  /**
   * @param {string} path Of a table or a room.
   * @param {AbortSignal} left
   * @param {Listener} listener
   */
  constructor(path, left, listener) {
    this.path = path;
    this.#listener = listener;
    const options = { signal: this.#ended };
    left.addEventListener("abort", () => this.end());
    document.addEventListener("visibilitychange", () => this.#connect(), options);
    addEventListener("online", () => this.#connect(), options);
    addEventListener("offline", () => this.#lost(), options);
    this.#connect();
  }

  /**
   * Do something at the table. Every such call is harmless to repeat, so it is, until it is answered.
   * @param {string} action
   * @param {object} body
   */
  async send(action, body) {
    while (!this.#ended.aborted) {
      try {
        return this.#accept(await post(`${this.path}/${action}`, body, 2 * SILENCE_MS));
      } catch (error) {
        if (!(error instanceof ApiError && error.mayPass)) {
          await this.look();
          throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, 2 * this.#retry));
      }
    }
  }

  /**
   * Have Normal take each other seat that has kept the table waiting.
   * @param {View} view
   */
  async goOn({ match, mine, overdue }) {
    for (const [seat, isOverdue] of overdue.entries())
      if (isOverdue && !mine.includes(seat)) await this.send("go-on", { match, seat });
  }

  /** Give up the seat, and go home. */
  async leave() {
    this.#drop();
    try {
      await post(`${this.path}/leave`);
    } catch (error) {
      this.#connect();
      throw error;
    }
    go("/");
  }

  end() {
    this.#ending.abort();
    this.#drop();
  }

  /** @param {{revision: number}} view */
  #accept(view) {
    if (view.revision <= this.#revision || this.#ended.aborted) return;
    this.#revision = view.revision;
    this.#listener.onView(view);
  }

  /** A hidden page stays unconnected, which shows the others that its player is away. */
  #connect() {
    this.#drop();
    if (document.hidden || this.#ended.aborted) return;
    const socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/${this.path}/events`,
    );
    socket.onmessage = (event) => {
      this.#retry = FIRST_RETRY_MS;
      this.#after(HEARTBEAT_MS, () => {
        socket.send("ping");
        this.#after(SILENCE_MS, () => this.#lost());
      });
      this.#listener.onConnected(true);
      this.#accept(JSON.parse(event.data));
    };
    socket.onclose = () => this.#lost();
    this.#socket = socket;
    this.#after(2 * SILENCE_MS, () => this.#lost());
  }

  #lost() {
    this.#drop();
    this.#listener.onConnected(false);
    this.#after(this.#retry, () => this.#connect());
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MS);
    if (!document.hidden) this.look();
  }

  /** A socket never says why it was refused. A request does, and takes a seat back from Normal. */
  async look() {
    try {
      this.#accept(await get(this.path));
    } catch (error) {
      const gone = error instanceof ApiError && (error.isGone || error.status === 409);
      if (!gone || this.#ended.aborted) return;
      this.end();
      this.#listener.onGone();
    }
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
