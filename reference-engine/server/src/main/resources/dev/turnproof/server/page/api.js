// The server's HTTP API.

import { parseEvent } from "./events.js";
import { frames } from "./sse.js";

/**
 * @import {Answer, Failure, RunEvent} from "./events.js"
 * @import {Status} from "./reducer.js"
 *
 * @typedef {{model?: string, scripted?: boolean, suggestions?: string[]}} Info
 * @typedef {{id: string, name: string, updatedAt: string, pinned: boolean, archivedAt?: string}} Entry
 * @typedef {{name?: string, pinned?: boolean, archived?: boolean}} Edit
 * @typedef {{runIds: string[], prompt: string}} OpenTurn
 * @typedef {{id: string, outcome: Status, failure?: Failure, runIds: string[]}} StoredTurn
 * @typedef {{turnId: string, role: string, text: string}} Message
 * @typedef {Entry & {
 *   revision: number, activeTurn?: OpenTurn, queue: OpenTurn[], messages: Message[], turns: StoredTurn[],
 *   earlierTurns: number
 * }} Conversation
 */

/** Three missed keep-alives. */
const SILENCE_MS = 45_000;
const ATTEMPTS = 3;
const TURNS_A_READ = 30;
/** Refusals that ordinary use meets. The server's own words for them are full of ids. */
const PLAINLY = new Map([
  ["session_not_found", "The session no longer exists."],
  ["run_not_found", "The turn no longer exists."],
  ["not_waiting", "The turn no longer waits for an answer."],
]);

/** An answer of the server that is no success. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string}} body
   */
  constructor(status, body) {
    super(PLAINLY.get(body.code ?? "") ?? body.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.code = body.code;
  }
}

/**
 * Whether asking again would get the same answer.
 * @param {unknown} error
 * @returns {error is Problem}
 */
export const isRefusal = (error) => error instanceof Problem && error.status < 500;

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof TypeError || error instanceof DOMException) {
    return "The server cannot be reached.";
  }
  return error instanceof Error ? error.message : String(error);
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => window.setTimeout(resolve, ms));

/** crypto.randomUUID is missing from a page that is served over plain HTTP from another machine. */
export const newId = () =>
  "10000000-1000-4000-8000-100000000000".replace(/[01]/g, () =>
    ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16),
  );

/** @param {string[]} segments */
const path = (...segments) => ["v1/sessions", ...segments.map(encodeURIComponent)].join("/");

/** @type {(name: string, value: string | undefined) => string} */
const optional = (name, value) => (value ? `&${name}=${encodeURIComponent(value)}` : "");

export class Api {
  #token;

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
  }

  /** @returns {Promise<Info>} */
  info() {
    return this.#json("GET", "v1/info");
  }

  /** @type {(archived: boolean, cursor?: string) => Promise<{entries: Entry[], nextCursor?: string}>} */
  list = (archived, cursor) =>
    this.#json("GET", `${path()}?archived=${archived}&limit=50${optional("cursor", cursor)}`);

  /** @type {(id: string, name: string) => Promise<void>} */
  create = (id, name) => this.#command("POST", path(), { id, name }, "already_exists");

  /**
   * With only the latest turns, or those before the turn that is named.
   * @type {(id: string, before?: string) => Promise<Conversation>}
   */
  read = (id, before) => this.#json("GET", `${path(id)}?turns=${TURNS_A_READ}${optional("before", before)}`);

  /** @type {(id: string, edit: Edit) => Promise<unknown>} */
  edit = (id, edit) => this.#command("PATCH", `${path(id)}?turns=0`, edit);

  /** @type {(id: string) => Promise<void>} */
  delete = (id) => this.#command("DELETE", path(id), undefined, "session_not_found");

  /**
   * The queue starts a prompt at once if the session is idle, which only the server can know.
   * @type {(id: string, prompt: string, requestId: string) => Promise<{runId: string}>}
   */
  send = (id, prompt, requestId) => this.#command("POST", path(id, "queue"), { prompt, requestId });

  /** @type {(id: string, runId: string, interactionId: string, answer: Answer, requestId?: string) => Promise<void>} */
  answer = (id, runId, interactionId, answer, requestId = newId()) =>
    this.#command("POST", path(id, "runs", runId, "answer"), { interactionId, answer, requestId });

  /** @type {(id: string, runId: string) => Promise<void>} */
  cancel = (id, runId) => this.#command("POST", path(id, "runs", runId, "cancel"), {});

  /** @type {(id: string, artifactId: string) => Promise<ArrayBuffer>} */
  artifact = async (id, artifactId) => (await this.#fetch("GET", path(id, "artifacts", artifactId))).arrayBuffer();

  /**
   * The events that a run's log already holds.
   * @param {string} id
   * @param {string} runId
   * @param {number} afterSeq
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<RunEvent>}
   */
  async *stored(id, runId, afterSeq, signal) {
    for (let more = true; more;) {
      const url = `${path(id, "runs", runId, "events")}?after_seq=${afterSeq}`;
      const limited = AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]);
      /** @type {{events: unknown[], hasMore: boolean}} */
      const page = await (await this.#fetch("GET", url, { signal: limited })).json();
      for (const event of page.events.map(parseEvent)) {
        afterSeq = event.seq;
        yield event;
      }
      more = page.hasMore;
    }
  }

  /**
   * A run's events as they happen. Its end says nothing about the run.
   * @param {string} id
   * @param {string} runId
   * @param {number} afterSeq
   * @param {AbortSignal} signal
   * @param {() => void} onOpen
   * @returns {AsyncGenerator<RunEvent>}
   */
  async *live(id, runId, afterSeq, signal, onOpen) {
    const connection = new AbortController();
    let watchdog = 0;
    const heard = () => {
      window.clearTimeout(watchdog);
      watchdog = window.setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      heard();
      const response = await this.#fetch("GET", `${path(id, "runs", runId, "events")}?after_seq=${afterSeq}`, {
        accept: "text/event-stream",
        signal: AbortSignal.any([signal, connection.signal]),
      });
      onOpen();
      for await (const frame of response.body ? frames(response.body, heard) : []) {
        // A named frame is a signal about the connection, and decides nothing.
        if (frame.name === "") {
          yield parseEvent(JSON.parse(frame.data));
        }
      }
    } finally {
      window.clearTimeout(watchdog);
      connection.abort();
    }
  }

  /**
   * Sends the same body again when the outcome is unknown, which its ids make safe.
   * @param {string} method
   * @param {string} url
   * @param {object} [body]
   * @param {string} [alreadyDone] The refusal that says an earlier attempt arrived.
   */
  async #command(method, url, body, alreadyDone) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#json(method, url, body);
      } catch (error) {
        if (isRefusal(error) && alreadyDone && error.code === alreadyDone) {
          return undefined;
        }
        if (isRefusal(error) || attempt === ATTEMPTS) {
          throw error;
        }
        await pause(300 * attempt);
      }
    }
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {object} [body]
   */
  async #json(method, url, body) {
    const response = await this.#fetch(method, url, { body });
    return response.status === 204 ? undefined : response.json();
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {{body?: object | undefined, accept?: string, signal?: AbortSignal}} [options]
   */
  async #fetch(method, url, { body, accept = "application/json", signal = AbortSignal.timeout(SILENCE_MS) } = {}) {
    const response = await fetch(url, {
      method,
      signal,
      cache: "no-store",
      headers: { Accept: accept, Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" },
      body: body ? JSON.stringify(body) : null,
    });
    if (!response.ok) {
      throw new Problem(response.status, await response.json().catch(() => ({})));
    }
    return response;
  }
}
