// The open session: a cached copy of the server's record, and a feed for each turn that is being shown from its log.

import { isRefusal } from "./api.js";
import { Feed } from "./feed.js";
import { EMPTY, isFinished } from "./reducer.js";
import { agree, StoredTurns } from "./stored.js";

/**
 * @import {Api, Conversation} from "./api.js"
 * @import {Draft, Question} from "./drafts.js"
 * @import {Turn} from "./reducer.js"
 *
 * @typedef {{id: string, turn: Turn, feed: Feed | undefined, agrees: boolean | null}} ShownTurn
 * @typedef {{changed: () => void, refreshed: () => void, failed: (error: unknown) => void}} Listener
 */

/** Older turns show their stored messages until somebody asks for their log. */
const RECENT_TURNS = 10;
const REFRESH_AGAIN_MS = 2_000;
const NEXT_TURN_MS = 300;

export class Session {
  /** @type {Conversation | null} */
  record = null;
  /** @type {string | null} */
  selectedId = null;
  /** Whether the server says that there is no such session. */
  gone = false;

  #api;
  #listener;
  #closing = new AbortController();
  /** @type {Map<string, Feed>} */
  #feeds = new Map();
  #stored = new StoredTurns();
  /** @type {Set<string | undefined>} */
  #seenActive = new Set();
  /** @type {string | null} */
  #justSent = null;
  #retry = 0;

  /**
   * @param {Api} api
   * @param {Draft} draft
   * @param {Listener} listener
   */
  constructor(api, draft, listener) {
    this.#api = api;
    this.#listener = listener;
    this.draft = draft;
  }

  get id() {
    return this.draft.sessionId;
  }

  get exists() {
    return this.id !== "" && this.draft.newName === null;
  }

  get name() {
    if (this.record) {
      return this.record.name || "Untitled";
    }
    return this.draft.newName ?? (this.gone ? "Session not found" : this.id ? "Session" : "New session");
  }

  close() {
    this.#closing.abort();
    window.clearTimeout(this.#retry);
  }

  /**
   * Oldest first. Where a log and the stored turn differ, the stored turn is shown.
   * @returns {ShownTurn[]}
   */
  get turns() {
    const turns = [...this.#stored.views].map(([id, stored]) => {
      const feed = this.#feeds.get(id);
      const agrees = feed && isFinished(feed.turn) ? agree(feed.turn, stored) : null;
      const catchingUp =
        this.#seenActive.has(id) && agrees === null && feed?.turn !== EMPTY && feed?.link !== "refused";
      return { id, feed, agrees, turn: feed && (agrees || catchingUp) ? feed.turn : stored };
    });
    const active = this.record?.activeTurn;
    const id = active?.runIds[0];
    const feed = id && this.#feeds.get(id);
    if (active && id && feed) {
      turns.push({
        id,
        feed,
        agrees: null,
        turn: feed.turn === EMPTY ? { ...EMPTY, prompt: active.prompt } : feed.turn,
      });
    }
    return turns;
  }

  get earlierTurns() {
    return this.#stored.unread;
  }

  get queue() {
    return this.record?.queue ?? [];
  }

  /** The turn whose log is shown. */
  get selected() {
    const turns = this.turns;
    return turns.find(({ id }) => id === this.selectedId) ?? turns.at(-1);
  }

  /** The feed of the turn that has not ended, as far as this page knows. */
  get active() {
    return this.turns.find(({ turn }) => !isFinished(turn))?.feed;
  }

  /** @returns {Question | null} */
  get question() {
    const { status, runId, pending } = this.active?.turn ?? EMPTY;
    const asked = status === "waiting" && runId !== null && pending !== null && pending.kind !== "approval";
    return asked ? { runId, interactionId: pending.interactionId } : null;
  }

  /** @param {string} turnId */
  wasJustSent(turnId) {
    return turnId === this.#justSent;
  }

  /** @param {string} turnId */
  select(turnId) {
    this.selectedId = turnId;
    this.#follow(turnId);
    this.#listener.changed();
  }

  /** Never rejects. While the server cannot answer, it asks again. */
  async refresh() {
    window.clearTimeout(this.#retry);
    if (!this.exists || this.#closing.signal.aborted) {
      return;
    }
    try {
      const record = await this.#read();
      if (!this.#closing.signal.aborted) {
        this.#adopt(record);
        this.#listener.refreshed();
        // Between two turns there is no log to follow, which would tell when the next one starts.
        if (!this.active && (this.record?.activeTurn || this.queue.length > 0)) {
          this.#refreshIn(NEXT_TURN_MS);
        }
      }
    } catch (error) {
      if (!this.#closing.signal.aborted) {
        this.#listener.failed(error);
        if (!isRefusal(error)) {
          this.#refreshIn(REFRESH_AGAIN_MS);
        }
      }
    }
  }

  async loadEarlier() {
    const before = this.#stored.firstId;
    this.#stored.addEarlier(before, await this.#api.read(this.id, before));
  }

  /**
   * Resolves to whether the prompt is new, and not one that an earlier attempt delivered and the page already shows.
   * @param {string} prompt
   */
  async send(prompt) {
    const { draft } = this;
    const shown = [...this.turns.map(({ id }) => id), ...this.queue.map(({ runIds }) => runIds[0])];
    const requestId = draft.requestIdOf(prompt);
    if (draft.newName !== null) {
      await this.#api.create(this.id, draft.newName);
      draft.sessionCreated();
    }
    const { runId } = await this.#api.send(this.id, prompt, requestId);
    draft.confirmed(prompt);
    this.#justSent = runId;
    this.selectedId = null;
    return !shown.includes(runId);
  }

  /** @param {number} ms */
  #refreshIn(ms) {
    window.clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.refresh(), ms);
  }

  /** Resolves to null if there is no such session. */
  #read() {
    return this.#api.read(this.id).catch((error) => {
      if (isRefusal(error) && error.code === "session_not_found") {
        return null;
      }
      throw error;
    });
  }

  /** @param {Conversation | null} record */
  #adopt(record) {
    if (record && this.record && record.revision <= this.record.revision) {
      return;
    }
    this.record = record;
    this.gone = record === null;
    this.#stored.setLatest(record);
    if (!record) {
      return;
    }
    this.#seenActive.add(record.activeTurn?.runIds[0]);
    const recent = record.turns.slice(-RECENT_TURNS).map((turn) => turn.id);
    for (const turnId of [...recent, ...(record.activeTurn?.runIds.slice(0, 1) ?? [])].reverse()) {
      this.#follow(turnId);
    }
  }

  /** @param {string} turnId */
  async #follow(turnId) {
    if (this.#feeds.has(turnId)) {
      return;
    }
    const feed = new Feed(this.#api, this.id, turnId, this.#closing.signal, this.#listener.changed);
    this.#feeds.set(turnId, feed);
    await feed.follow(turnId !== this.#justSent);
    if (!this.#stored.views.has(turnId)) {
      await this.refresh();
    }
  }
}
