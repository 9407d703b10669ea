// The table during a match: it shows each new view in turn, and sends what the player does.

import { post } from "../api.js";
import { FACE_DOWN, MOST_IN_ONE_DECK, spoken, suitOf } from "../cards.js";
import { capital, h, touchUp } from "../dom.js";
import { show } from "../navigation.js";
import { openHelp } from "../screens/help.js";
import { chime, rustle } from "../sound.js";
import { button, complain, icon, say } from "../widgets.js";
import { Board, describePrize } from "./board.js";
import { Clock } from "./clock.js";
import { openCover, openMenu, openRounds } from "./dialogs.js";
import { Hand } from "./hand.js";
import { Keys } from "./keys.js";
import { Motion } from "./motion.js";
import { lastRound, lastRoundOnFelt, namesOf, noticeFor } from "./notices.js";
import { Results } from "./results.js";
import { reveal } from "./reveal.js";

/** @import {Home, Mix, Round, View} from "../types.js" */
/** @import {Connection} from "./connection.js" */

const LAST_PRIZE_MS = 500; // To see it, before the server plays the forced cards.

export class Match {
  /** @type {View | undefined} What is on the felt. */
  #shown;
  /** @type {{view: View, at: number} | undefined} What is yet to be shown, and when it came. */
  #next;
  /** @type {number | null} A bid that the server has yet to answer. */
  #sent = null;
  /** @type {{turn: string, text: string, mix: Mix} | undefined} */
  #hint;
  /** @type {Results | undefined} */
  #results;
  /** @type {HTMLDialogElement | undefined} */
  #cover;
  #uncovered = "";
  /** Whether only the one whose turn it is can see the screen. */
  #isPrivate = false;
  #showing = false;
  /** From the start of a reveal until the next prize is in sight. */
  #betweenPrizes = false;
  #laying = Promise.resolve();
  #motion = new Motion();
  #notice = h("div", "notice row");

  /**
   * @param {Connection} connection
   * @param {Home} home
   * @param {AbortSignal} left
   */
  constructor(connection, home, left) {
    this.connection = connection;
    this.home = home;
    this.left = left;
    this.hand = new Hand({
      onLift: () => this.#drawBidButton(),
      onBid: (card) => this.#bid(card),
      onArrange: (hand) => connection.send("hand", { hand, seat: this.#view.seat }).catch(complain),
    });
    this.keys = new Keys(this.hand, home);
    this.clock = new Clock(left);
    this.bidButton = button("BID", () => this.hand.press(this.hand.lifted ?? 0), "bid");
    this.board = new Board(this.bidButton);
    this.hintButton = tool("hint", "Hint", () => this.#askHint());
    this.roundsButton = tool("rounds", "Rounds", () => {
      this.#pause();
      openRounds(this.#isPrivate ? this.#view : forAllEyes(this.#view));
    });
    const menuButton = tool("menu", "Menu", () => this.#openMenu());
    const { board } = this;
    const bar = h(
      "header",
      "bar",
      h("div", "row", menuButton, this.clock.element),
      h("div", "where", board.heading, board.rules),
      h("div", "row", this.roundsButton, this.hintButton),
    );
    const far = [board.fans, board.rivals, board.stage, board.later];
    const near = [this.#notice, board.soFar, board.own, this.hand.element];
    this.felt = h("div", "felt", bar, far, near);
    this.felt.addEventListener("pointerdown", (event) => this.#onPointer(event));
    addEventListener("keydown", (event) => this.#onKey(event), { signal: left });
    show("table", "At the table", this.felt);
  }

  /** @param {View} view */
  async receive(view) {
    this.#next = { view, at: performance.now() };
    this.clock.follow(view);
    if (this.#showing) return;
    this.#showing = true;
    this.felt.setAttribute("aria-busy", "true");
    while (this.#next && !this.left.aborted) {
      await this.#laying;
      const next = this.#next;
      this.#next = undefined;
      await this.#show(next.view, next.at);
    }
    this.#showing = false;
    this.felt.removeAttribute("aria-busy");
    this.#settle();
  }

  get #view() {
    return /** @type {View} */ (this.#shown);
  }

  get #mayBid() {
    const view = this.#shown;
    return (
      view &&
      !this.#betweenPrizes &&
      !view.over &&
      view.bid === null &&
      view.absences[view.seat] !== "resigned" &&
      this.#sent === null &&
      !this.#cover
    );
  }

  /**
   * @param {View} view
   * @param {number} at
   */
  async #show(view, at) {
    const before = this.#shown;
    const sameMatch = before?.match === view.match;
    const open = forAllEyes(view);
    const played = sameMatch && view.hand.length === before.hand.length - 1 && open.last;
    const isNewPrize = !sameMatch || before.round !== view.round;
    this.#betweenPrizes = Boolean(played) || isNewPrize;
    if (played) {
      if (view.mine.length > 1) {
        this.#hold([]);
        this.#drawSeats(false);
      }
      await reveal(this.board, this.#motion, played, view, () =>
        this.#tell([lastRoundOnFelt(view)]),
      );
      if (this.left.aborted) return;
    }
    if (!before || turnOf(before) !== turnOf(view) || view.bid !== null || view.over)
      this.#sent = null;
    if (!sameMatch) this.#results?.dialog.close();
    this.#shown = view;
    Object.assign(this.felt.dataset, { players: view.rules.players, kind: view.kind });
    this.felt.classList.toggle("crowd", view.rules.players > MOST_IN_ONE_DECK);
    this.felt.style.setProperty("--cards", String(view.rules.cards));
    this.#drawSeats(false);
    if (isNewPrize && !view.over)
      await this.#turnUp(view, at, Boolean(played) || (view.round === 1 && !view.race?.length));
    if (this.left.aborted) return;
    this.#betweenPrizes = false;
    this.board.drawPrize(view);
    this.#drawTurn((performance.now() - at) / 1000);
    if (view.over && !(sameMatch && before.over)) this.#end(view, sameMatch);
    this.#results?.update(view);
    this.#announce(before, view, isNewPrize);
    if (played && view.hand.length === 1 && !view.over) await this.#motion.pause(LAST_PRIZE_MS);
  }

  /**
   * @param {View} view
   * @param {number} at
   * @param {boolean} justDealt
   */
  async #turnUp(view, at, justDealt) {
    const { board } = this;
    board.drawPrize(view, true);
    board.drawLaid({ ...view, laid: [], countdowns: [], race: null }, null);
    this.#hold(view.mine.length > 1 ? [] : view.hand.filter((card) => card !== view.bid));
    if (view.round === 1 && justDealt)
      this.#motion.deal(this.hand.element.querySelectorAll(".card"));
    if (view.starts_in) {
      if (view.round === 1) this.#tell(["Get ready. A tie goes to the card that is laid first."]);
      const wait = at + 1000 * view.starts_in - performance.now();
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
    await this.#motion.turn(board.turned, () => {
      board.drawPrize(view);
      this.#betweenPrizes = view.mine.length > 1; // They wait for the cover.
      this.#drawBidButton();
    });
  }

  /**
   * The hand, the laid cards and the notice.
   * @param {number} [age] Of the view, in seconds.
   */
  #drawTurn(age = 0) {
    const view = this.#view;
    const own = view.bid ?? this.#sent;
    const shared = view.mine.length > 1;
    // Among people at one device, even the place that a card came from would give it away.
    const from = own === null || shared ? undefined : this.hand.boxOf(own);
    const next =
      own !== null && view.mine.find((seat) => seat > view.seat && isAwaited(view, seat));
    const holder = next ? { ...view, seat: next } : view;
    const covered = shared && this.#uncovered !== turnOf(holder);
    const hidden = covered || (shared && own !== null);
    this.#coverFor(covered && !view.over && view.hand.length > 1 ? holder : null);
    this.#drawSeats(!hidden);
    this.#hold(hidden ? [] : view.hand.filter((card) => card !== own));
    const slides = this.board.drawLaid(view, own, age).map((parts) => {
      rustle("slide");
      return this.#motion.slideFrom(parts.laid, parts.seat === view.seat ? from : parts.fanBox());
    });
    this.#laying = Promise.all([this.#laying, ...slides]).then(() => {});

    const hint = this.#hint?.turn === turnOf(view) && own === null ? this.#hint : undefined;
    const guided = own === null && view.guide?.card;
    this.hand.advise(hint?.mix ?? (guided ? [[guided, "try"]] : []));
    const absence = view.absences[view.seat];
    const resting = own !== null || view.over || absence === "resigned";
    this.hand.element.classList.toggle("resting", resting);
    this.hintButton.hidden = !view.can_hint || view.kind === "guided";
    this.roundsButton.hidden = view.later === null;
    this.#drawBidButton();
    const lines = hint ? [hint.text] : noticeFor(view, lastRoundOnFelt(view));
    if (view.over) this.#tell(lines, ["Results", () => this.#openResults()]);
    else if (absence === "resigned") this.#tell(lines, ["Leave", () => this.connection.leave()]);
    else if (absence) this.#tell(lines, ["I am back", () => this.connection.look()]);
    else if (namesOf(view, (seat) => seat !== view.seat && view.overdue[seat]))
      this.#tell(lines, ["Go on without them", () => this.connection.goOn(this.#view)]);
    else if (mayFinish(view)) this.#tell(lines, ["Finish now", () => this.#finish()]);
    else this.#tell(lines);
  }

  /** @param {boolean} isPrivate */
  #drawSeats(isPrivate) {
    this.#isPrivate = isPrivate;
    this.board.drawSeats(isPrivate ? this.#view : forAllEyes(this.#view));
  }

  /** @param {number[]} cards */
  #hold(cards) {
    const { match, seat } = this.#view;
    this.hand.hold(cards, suitOf(seat), `${match} ${seat}`);
    this.#drawBidButton();
  }

  #drawBidButton() {
    const { lifted } = this.hand;
    this.bidButton.hidden = lifted === null || !this.#mayBid;
    this.bidButton.setAttribute("aria-label", `BID the ${spoken(lifted ?? 0)}`);
  }

  #finish() {
    const { match, seat } = this.#view;
    return mayFinish(this.#view) && this.connection.send("finish", { match, seat });
  }

  /** Whoever looks away from a race against bots gives up that round's. */
  #pause() {
    const { match, round, race } = this.#view;
    if (race) this.connection.send("pause", { match, round }).catch(complain);
  }

  #openHelp() {
    this.#pause();
    return openHelp(this.#view.rules, this.home);
  }

  /**
   * @param {(string | Node)[]} lines
   * @param {[label: string, action: () => unknown]} [offer]
   */
  #tell(lines, offer) {
    const paragraphs = lines.map((line) => h("p", {}, line));
    touchUp(this.#notice, h("div", {}, paragraphs), offer && button(...offer));
  }

  /**
   * @param {View | undefined} before
   * @param {View} view
   * @param {boolean} isNewPrize
   */
  #announce(before, view, isNewPrize) {
    const scores = view.names.map((name, seat) => `${name} ${view.scores[seat]}`).join(", ");
    if (view.over) return;
    if (isNewPrize) {
      const standing = view.round > 1 ? `Score: ${scores}.` : "";
      return say(
        [
          ...noticeFor(view, lastRound(view)),
          standing,
          `Round ${view.round}.`,
          `${describePrize(view)}.`,
        ].join(" "),
      );
    }
    const news = view.names.flatMap((name, seat) => [
      view.laid[seat] &&
        !before?.laid[seat] &&
        (seat === view.seat ? "Your card is laid." : `${name} has laid.`),
      view.away[seat] !== before?.away[seat] && `${name} is ${view.away[seat] ? "away" : "back"}.`,
      view.absences[seat] && !before?.absences[seat] && `Normal plays for ${name}.`,
      view.overdue[seat] && !before?.overdue[seat] && `The table may go on without ${name}.`,
    ]);
    if (news.some(Boolean)) say(news.filter(Boolean).join(" "));
  }

  /** @param {View | null} view Of the seat that is to be handed the device, if one is. */
  #coverFor(view) {
    const turn = view ? turnOf(view) : "";
    if (this.#cover && this.#cover.dataset.turn !== turn) {
      this.#cover.remove();
      this.#cover = undefined;
    }
    if (view && !this.#cover) {
      this.#cover = openCover(view, lastRound(view));
      this.#cover.dataset.turn = turn;
      this.#cover.addEventListener("close", () => {
        [this.#cover, this.#uncovered] = [undefined, turn];
        this.#drawTurn();
        this.hand.focus();
      });
    }
  }

  /**
   * @param {View} view
   * @param {boolean} justNow
   */
  #end(view, justNow) {
    const result = view.mine.length > 1 ? "win" : view.results?.[view.seat];
    chime(result === "win" || result === "loss" ? result : "draw");
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#openResults();
    if (result === "win" && justNow) this.#results?.celebrate(new Motion());
  }

  #openResults() {
    this.#results = new Results(this.#view, this.connection, this.home);
    this.#results.update(this.#view);
  }

  /** Once the prize is up: play the keys that waited. */
  #settle() {
    if (this.left.aborted || this.#betweenPrizes || this.#sent !== null) return;
    this.#motion.hurried = false;
    if (!this.#mayBid) this.keys.waiting.length = 0;
    while (this.#mayBid && this.keys.waiting.length) this.keys.playNext(this.#view.rules.cards);
    if (this.keys.waiting.length && !this.#view.race) this.#motion.hurry();
  }

  /** @param {number} card */
  async #bid(card) {
    if (!this.#mayBid || this.left.aborted) return;
    const { match, round, seat } = this.#view;
    const hadFocus = document.activeElement === this.bidButton;
    this.#sent = card;
    this.#drawTurn();
    if (hadFocus) this.hand.focus();
    try {
      await this.connection.send("bids", { match, round, seat, card });
    } catch (error) {
      complain(error);
      this.#sent = null;
      this.keys.waiting.length = 0;
      if (!this.#betweenPrizes) this.#drawTurn();
    }
  }

  async #askHint() {
    if (!this.#mayBid || this.hintButton.hidden) return;
    const view = this.#view;
    if (this.#hint?.turn === turnOf(view)) {
      this.#hint = undefined;
      return this.#drawTurn();
    }
    /** @type {{text: string, mix: Mix}} */
    const hint = await post(`${this.connection.path}/hint`, {
      match: view.match,
      round: view.round,
    });
    this.#hint = { ...hint, turn: turnOf(view) };
    say(
      `${hint.text} ${capital(hint.mix.map(([card, share]) => `${spoken(card)}, ${share}`).join("; "))}`,
    );
    if (!this.#betweenPrizes) this.#drawTurn();
  }

  #openMenu() {
    const { match, seat } = this.#view;
    this.#pause();
    openMenu(this.#view, {
      help: () => this.#openHelp(),
      resign: () => this.connection.send("resign", { match, seat }),
      transfer: async () => (await import("./sharing.js")).openTransfer(this.connection.path),
    });
  }

  /** In a race, hurrying would show one player the next prize before the others. */
  #hurry() {
    if ((this.#showing || this.#sent !== null) && !this.#shown?.race) this.#motion.hurry();
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    if (this.#showing) this.#hurry();
    if (this.#shown && event.target instanceof Element && !event.target.closest("button"))
      this.hand.lift(null);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const inDialog = document.querySelector("dialog[open]");
    if (inDialog || !this.#shown || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = {
      menu: () => this.#openMenu(),
      hint: () => this.hintButton.click(),
      rounds: () => this.roundsButton.hidden || this.roundsButton.click(),
      finish: () => this.#finish(),
      help: () => this.#openHelp(),
    }[this.home.keys[this.keys.nameOf(event)] ?? ""];
    if (action) {
      event.preventDefault();
      Promise.resolve(action()).catch(complain);
    } else if (this.keys.take(event)) {
      this.#hurry();
      this.#settle();
    }
  }
}

/**
 * Under hidden bids, people who share a device must not see the cards of whoever is next.
 * @param {View} view
 * @returns {View}
 */
function forAllEyes(view) {
  if (view.mine.length < 2 || view.rules.open_bids || view.over) return view;
  const cover = (/** @type {Round} */ round) => ({
    ...round,
    bids: round.bids.map(() => FACE_DOWN),
  });
  return {
    ...view,
    hands: null,
    rounds: view.rounds.map(cover),
    last: view.last && cover(view.last),
  };
}

/** @param {View} view */
function mayFinish(view) {
  return view.clinched !== null && view.hand.length > 1 && !view.guide;
}

/**
 * @param {View} view
 * @param {number} seat
 */
function isAwaited(view, seat) {
  return !view.laid[seat] && !view.absences[seat];
}

/** @param {View} view */
function turnOf({ match, round, seat }) {
  return `${match} ${round} ${seat}`;
}

/**
 * @param {"menu" | "hint" | "rounds"} picture
 * @param {string} label
 * @param {() => unknown} action
 */
function tool(picture, label, action) {
  return button([icon(picture), h("span", {}, label)], action, "tool");
}
