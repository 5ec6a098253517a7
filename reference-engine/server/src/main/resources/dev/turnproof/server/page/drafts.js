// What was written for a session and has not surely arrived. It outlives a visit to another session, and a reload.

import { newId } from "./api.js";

/** @typedef {{runId: string, interactionId: string}} Question */

const PREFIX = "turnproof.draft.v1.";

export class Draft {
  text = "";
  /**
   * Set from a new session's first prompt until the server confirms that the session exists.
   * @type {string | null}
   */
  newName = null;
  /**
   * What the text answers, if it is no prompt.
   * @type {Question | null}
   */
  question = null;
  sending = false;
  /** @type {Map<string, string>} */
  #requestIds = new Map();

  /** @param {string} sessionId Empty for the new session, until its first prompt. */
  constructor(sessionId) {
    this.sessionId = sessionId;
    const saved = sessionStorage.getItem(PREFIX + sessionId);
    if (saved !== null) {
      const { text, newName, question = null, requestIds } = JSON.parse(saved);
      this.text = text;
      this.newName = newName;
      this.question = question;
      this.#requestIds = new Map(requestIds);
    }
  }

  /** @param {string} text */
  write(text) {
    this.text = text;
    this.#save();
  }

  /**
   * Moves to a session of its own, which the server does not know yet.
   * @param {string} name
   */
  beginSession(name) {
    discardDraft(this.sessionId);
    this.sessionId = newId();
    this.newName = name;
    this.question = null;
    drafts.set(this.sessionId, this);
    this.#save();
  }

  /** @param {string} runId */
  stopAnswering(runId) {
    if (this.question?.runId === runId) {
      this.question = null;
      this.#save();
    }
  }

  sessionCreated() {
    this.newName = null;
    this.#save();
  }

  /**
   * The same id until the server confirms it, so that it cannot run twice. A refusal does not end that, since an
   * earlier attempt may have arrived.
   * @param {string} message
   */
  requestIdOf(message) {
    const id = this.#requestIds.get(message) ?? newId();
    this.#requestIds.set(message, id);
    this.#save();
    return id;
  }

  /** @param {string} message */
  confirmed(message) {
    this.#requestIds.delete(message);
    this.#save();
  }

  #save() {
    const { sessionId, text, newName, question } = this;
    // First, so that an older copy never stands in for one that does not fit.
    sessionStorage.removeItem(PREFIX + sessionId);
    if (text !== "" || this.#requestIds.size > 0) {
      try {
        const saved = { text, newName, question, requestIds: [...this.#requestIds] };
        sessionStorage.setItem(PREFIX + sessionId, JSON.stringify(saved));
      } catch {
        // Past the browser's quota, a draft lasts until the next reload.
      }
    }
  }
}

/** @type {Map<string, Draft>} */
const drafts = new Map(
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((sessionId) => [sessionId, new Draft(sessionId)]),
);

/** @param {string} sessionId */
export function draftOf(sessionId) {
  const draft = drafts.get(sessionId) ?? new Draft(sessionId);
  drafts.set(sessionId, draft);
  return draft;
}

/** @param {string} sessionId */
export function discardDraft(sessionId) {
  drafts.delete(sessionId);
  sessionStorage.removeItem(PREFIX + sessionId);
}

/** First prompts whose session the server may not have, and which its list would then not lead back to. */
export const draftsWithoutSession = () =>
  [...drafts.values()].filter(({ newName, text }) => newName !== null && text !== "");
