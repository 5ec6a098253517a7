// Follows one turn through its runs, across any number of connections.

import { explain, isRefusal, pause } from "./api.js";
import { cursor, EMPTY, isFinished, reduce } from "./reducer.js";
import { streamPermit } from "./tabs.js";
import { Trail } from "./trail.js";

/**
 * @import {Api} from "./api.js"
 * @import {RunEvent} from "./events.js"
 * @import {Turn} from "./reducer.js"
 *
 * @typedef {"connecting" | "live" | "polling" | "dropped" | "retrying" | "closed" | "refused"} Link
 */

/** Long enough for a viewer to see the run go on without the page. */
const DROP_MS = 2_000;
const POLL_MS = 750;
const LONGEST_BACKOFF_MS = 4_000;

export class Feed {
  turn = EMPTY;
  trail = new Trail();
  /** @type {Link} */
  link = "connecting";
  /** Why the last connection failed. */
  trouble = "";
  /** @type {{events: number, same: boolean} | null} */
  replayed = null;

  #api;
  #sessionId;
  #turnId;
  #signal;
  #changed;
  #connection = new AbortController();
  #failures = 0;

  /**
   * @param {Api} api
   * @param {string} sessionId
   * @param {string} turnId Also the id of its first run.
   * @param {AbortSignal} signal Ends the reading, and never the run.
   * @param {() => void} changed
   */
  constructor(api, sessionId, turnId, signal, changed) {
    this.#api = api;
    this.#sessionId = sessionId;
    this.#turnId = turnId;
    this.#signal = signal;
    this.#changed = changed;
  }

  get runId() {
    return this.turn.runId ?? this.#turnId;
  }

  /**
   * Resolves when the turn has ended, or the server refuses to show it.
   * @param {boolean} behind Whether the turn began before this page knew of it.
   */
  async follow(behind) {
    while (!isFinished(this.turn) && !this.#signal.aborted) {
      const runId = this.runId;
      this.#connection = new AbortController();
      const permit = streamPermit();
      const polling = permit.aborted;
      try {
        await this.#read(runId, permit, polling || behind || this.link === "dropped" || this.link === "retrying");
        behind = behind && this.link !== "live";
      } catch (error) {
        if (isRefusal(error)) {
          this.trouble = explain(error);
          this.#setLink("refused");
          return;
        }
        if (polling || !permit.aborted) {
          await this.#recover(runId, error);
        }
      }
    }
    this.#setLink("closed");
  }

  /** Cuts the connection as a network would. */
  drop() {
    if (this.link === "live") {
      this.trail.note(this.runId, "Connection dropped. The run goes on.", true);
      this.#setLink("dropped");
      this.#connection.abort();
    }
  }

  /** Reads every run again from zero: into this view, which must ignore it, and into a new one, which must match. */
  async replay() {
    const shown = this.turn;
    let rebuilt = EMPTY;
    let events = 0;
    for (const [runId, last] of shown.cursors) {
      for await (const event of this.#api.stored(this.#sessionId, runId, 0, this.#signal)) {
        if (event.seq > last) {
          break;
        }
        this.#take(event, false);
        rebuilt = reduce(rebuilt, event).turn;
        events++;
      }
    }
    this.replayed = { events, same: fingerprint(rebuilt) === fingerprint(shown) };
    this.#changed();
    return this.replayed;
  }

  /**
   * Returns when the reducer asks for something else, and throws if the connection ends before that. Without a permit
   * to stream, it returns after one poll.
   * @param {string} runId
   * @param {AbortSignal} permit
   * @param {boolean} catchUp
   */
  async #read(runId, permit, catchUp) {
    const signal = AbortSignal.any([this.#signal, this.#connection.signal]);
    const after = () => cursor(this.turn, runId);
    const lost = this.link === "dropped" || this.link === "retrying";
    let reached = false;
    const reach = () => {
      if (lost && !reached) {
        this.trail.note(runId, `Reconnected with after_seq=${after()}`, false);
      }
      reached = true;
    };
    for await (const event of catchUp ? this.#api.stored(this.#sessionId, runId, after(), signal) : []) {
      reach();
      if (this.#take(event, false)) {
        this.#setLink("connecting");
        return;
      }
    }
    if (permit.aborted) {
      reach();
      this.#setLink("polling");
      await pause(POLL_MS);
      return;
    }
    const opened = () => {
      reach();
      this.#setLink("live");
    };
    const whilePermitted = AbortSignal.any([signal, permit]);
    for await (const event of this.#api.live(this.#sessionId, runId, after(), whilePermitted, opened)) {
      signal.throwIfAborted();
      if (this.#take(event, true)) {
        return;
      }
    }
    throw new Error("The stream ended before the run did.");
  }

  /**
   * Returns whether the reducer asks for anything. Throws at a gap, so that reading starts again from the cursor.
   * @param {RunEvent} event
   * @param {boolean} live
   */
  #take(event, live) {
    const { turn, requests } = reduce(this.turn, event);
    const applied = turn !== this.turn;
    if (!applied && requests.length > 0) {
      throw new Error(`Events are missing before number ${event.seq}.`);
    }
    this.#failures = applied ? 0 : this.#failures;
    this.turn = turn;
    this.trail.arrived(event, live, applied);
    this.#changed();
    return requests.length > 0;
  }

  /**
   * @param {string} runId
   * @param {unknown} error
   */
  async #recover(runId, error) {
    let wait = DROP_MS;
    if (!this.#connection.signal.aborted) {
      if (this.link === "live") {
        this.trail.note(runId, "Connection lost.", true);
      }
      this.trouble = explain(error);
      this.#setLink("retrying");
      wait = Math.min(LONGEST_BACKOFF_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    }
    await pause(wait);
  }

  /** @param {Link} link */
  #setLink(link) {
    this.link = link;
    this.#changed();
  }
}

/** @param {Turn} turn */
const fingerprint = (turn) => JSON.stringify({ ...turn, cursors: [...turn.cursors] });
