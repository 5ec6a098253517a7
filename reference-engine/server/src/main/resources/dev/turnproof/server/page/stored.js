// The turns that have ended, as the session's record has them. They are read from the newest back.
/// <reference lib="es2024.collection" />

import { EMPTY, textOf } from "./reducer.js";

/**
 * @import {Conversation} from "./api.js"
 * @import {Turn} from "./reducer.js"
 */

export class StoredTurns {
  /**
   * By turn id, oldest first.
   * @type {Map<string, Turn>}
   */
  views = new Map();
  /** How many turns come before these. */
  unread = 0;

  get firstId() {
    return this.views.keys().next().value;
  }

  /** @param {Conversation | null} record */
  setLatest(record) {
    // Older turns stay only if they join up with these, which they do not after a reset or a long absence.
    const joint = [...this.views.keys()].indexOf(record?.turns[0]?.id ?? "");
    const older = [...this.views].slice(0, Math.max(0, joint));
    this.views = new Map([...older, ...(record ? this.#viewsOf(record) : [])]);
    this.unread = (record?.earlierTurns ?? 0) - older.length;
  }

  /**
   * @param {string | undefined} before The turn that was first when the record was asked for.
   * @param {Conversation} record
   */
  addEarlier(before, record) {
    if (before === this.firstId) {
      this.views = new Map([...this.#viewsOf(record), ...this.views]);
      this.unread = record.earlierTurns;
    }
  }

  /**
   * @param {Conversation} record
   * @returns {[string, Turn][]}
   */
  #viewsOf(record) {
    const byTurn = Map.groupBy(record.messages, (message) => message.turnId);
    return record.turns.map(({ id, outcome, failure }) => {
      const messages = byTurn.get(id) ?? [];
      return [
        id,
        this.views.get(id) ?? {
          ...EMPTY,
          status: outcome,
          failure: failure ?? null,
          prompt: messages.find(({ role }) => role === "user")?.text ?? "",
          parts: messages.filter(({ role }) => role === "assistant").map(({ text }) => ({ kind: "reply", text })),
        },
      ];
    });
  }
}

/** @param {Turn} turn */
const summary = (turn) => JSON.stringify([turn.status, turn.failure?.code, turn.prompt, textOf(turn)]);

/** @type {(one: Turn, other: Turn) => boolean} */
export const agree = (one, other) => summary(one) === summary(other);
