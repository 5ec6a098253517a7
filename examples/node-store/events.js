import { locate, read, remove, write } from './files.js';
import { Refusal } from './refusal.js';

/** @typedef {{events: {seq: number}[], closed: boolean}} Log Numbers start at 1 without gaps, so the last is the length. */
/** @typedef {{scope: string, sessionId: string, runId: string}} Run */

export const eventOperations = {
  /** @param {Run & {events: {seq: number}[], close: boolean}} request */
  'event.append'({ scope, sessionId, runId, events, close }) {
    const file = locate('events', scope, sessionId, runId);
    const log = load(file);
    if (log.closed) throw new Refusal('run_closed');
    if (events[0].seq !== log.events.length + 1) throw new Refusal('sequence_conflict', { lastSeq: log.events.length });
    write(file, { events: log.events.concat(events), closed: close });
    return {};
  },

  /** @param {Run & {afterSeq: number, limit: number}} request */
  'event.read'({ scope, sessionId, runId, afterSeq, limit }) {
    const { events, closed } = load(locate('events', scope, sessionId, runId));
    return { events: events.slice(afterSeq, afterSeq + limit), lastSeq: events.length, closed };
  },

  /** @param {{scope: string, sessionId: string}} request */
  'event.purge'({ scope, sessionId }) {
    remove(locate('events', scope, sessionId));
    return {};
  },
};

/**
 * @param {string} file
 * @returns {Log}
 */
function load(file) {
  return read(file) ?? { events: [], closed: false };
}
