// The open session: a cached copy of the server's record, and a feed for each turn that is being shown from its log.
/// <reference lib="es2024.collection" />

import { isRefusal } from "./api.js";
import { Feed } from "./feed.js";
import { EMPTY, isFinished, textOf } from "./reducer.js";

/**
 * @import {Api, Conversation, Message, StoredTurn} from "./api.js"
 * @import {Draft} from "./drafts.js"
 * @import {Answer} from "./events.js"
 * @import {Turn} from "./reducer.js"
 *
 * @typedef {{id: string, turn: Turn, feed: Feed | undefined, agrees: boolean | null}} ShownTurn
 * @typedef {{changed: () => void, refreshed: () => void, failed: (error: unknown) => void}} Listener
 */

/** Older turns show their stored messages until somebody asks for their log. */
const RECENT_TURNS = 10;
const REFRESH_AGAIN_MS = 2_000;

export class Session {
  /** @type {Conversation | null} */
  record = null;
  /** @type {string | null} */
  selectedId = null;

  #api;
  #listener;
  #closing = new AbortController();
  /** @type {Map<string, Feed>} */
  #feeds = new Map();
  /** @type {Map<string, Turn>} */
  #stored = new Map();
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
    return this.record ? this.record.name || "Untitled" : (this.draft.newName ?? (this.id ? "Session" : "New session"));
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
    const turns = [...this.#stored].map(([id, stored]) => {
      const feed = this.#feeds.get(id);
      const agrees = feed && isFinished(feed.turn) ? summary(feed.turn) === summary(stored) : null;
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
      const record = await this.#api.read(this.id);
      if (!this.#closing.signal.aborted) {
        this.#adopt(record);
        this.#listener.refreshed();
      }
    } catch (error) {
      if (!this.#closing.signal.aborted) {
        this.#listener.failed(error);
        this.#retry = isRefusal(error) ? 0 : window.setTimeout(() => this.refresh(), REFRESH_AGAIN_MS);
      }
    }
  }

  /**
   * Resolves to whether the prompt is new, and not one that an earlier attempt delivered and the page already shows.
   * @param {string} prompt
   */
  async send(prompt) {
    const { draft } = this;
    const shown = [...this.#feeds.keys(), ...this.#stored.keys(), ...this.queue.map(({ runIds }) => runIds[0])];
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

  /** @type {(runId: string, interactionId: string, answer: Answer) => Promise<void>} */
  answer = (runId, interactionId, answer) =>
    this.#thenRefresh(() => this.#api.answer(this.id, runId, interactionId, answer));

  /** @param {string} runId */
  cancel = (runId) => this.#thenRefresh(() => this.#api.cancel(this.id, runId));

  /**
   * A refusal shows that the cached copy is stale, just as a success does.
   * @param {() => Promise<unknown>} command
   */
  async #thenRefresh(command) {
    try {
      await command();
    } finally {
      await this.refresh();
    }
  }

  /** @param {Conversation} record */
  #adopt(record) {
    if (this.record && record.revision <= this.record.revision) {
      return;
    }
    this.record = record;
    this.#seenActive.add(record.activeTurn?.runIds[0]);
    const messages = Map.groupBy(record.messages, (message) => message.turnId);
    this.#stored = new Map(
      record.turns.map((turn) => [turn.id, this.#stored.get(turn.id) ?? storedView(turn, messages.get(turn.id) ?? [])]),
    );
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
    if (!this.#stored.has(turnId)) {
      await this.refresh();
    }
  }
}

/** @param {Turn} turn */
const summary = (turn) => JSON.stringify([turn.status, turn.failure?.code, turn.prompt, textOf(turn)]);

/**
 * @param {StoredTurn} stored
 * @param {Message[]} messages
 * @returns {Turn}
 */
function storedView(stored, messages) {
  return {
    ...EMPTY,
    status: stored.outcome,
    failure: stored.failure ?? null,
    prompt: messages.find(({ role }) => role === "user")?.text ?? "",
    parts: messages.filter(({ role }) => role === "assistant").map(({ text }) => ({ kind: "reply", text })),
  };
}
