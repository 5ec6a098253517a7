import { truncateSync } from 'node:fs';
import { filesIn, locate, read, write } from './files.js';
import { Refusal } from './refusal.js';

/** @typedef {{id: string, pinned: boolean, updatedAt: string}} Position */
/** @typedef {Position & {name: string, retention: string, createdAt: string, workspaceId?: string, archivedAt?: string}} Session */
/** @typedef {{revision: number, session?: Session}} Stored A deleted session leaves its revision, for the next to rise above. */
/** @typedef {{scope: string, sessionId: string, session: Session, expectedRevision: number}} Request */
/** @typedef {{scope: string, limit: number, cursor?: string, workspaceId?: string, archived?: boolean}} Query */

export const sessionOperations = {
  /** @param {Request} request */
  'session.create'({ scope, session }) {
    const file = locate('sessions', scope, session.id);
    const stored = load(file);
    if (stored.session) throw new Refusal('already_exists');
    write(file, { revision: stored.revision + 1, session });
    return { revision: stored.revision + 1 };
  },

  /** @param {Request} request */
  'session.read'({ scope, sessionId }) {
    const stored = load(locate('sessions', scope, sessionId));
    return stored.session ? stored : null;
  },

  /** @param {Request} request */
  'session.update'({ scope, session, expectedRevision }) {
    replace(locate('sessions', scope, session.id), expectedRevision, session);
    return { revision: expectedRevision + 1 };
  },

  /** @param {Request} request */
  'session.delete'({ scope, sessionId, expectedRevision }) {
    replace(locate('sessions', scope, sessionId), expectedRevision, undefined);
    return {};
  },

  /** @param {Query} query */
  'session.list'({ scope, limit, cursor, workspaceId, archived }) {
    const after = cursor === undefined ? undefined : fromCursor(cursor);
    const following = filesIn(locate('sessions', scope))
      .flatMap(catalogEntry)
      .filter((entry) => workspaceId === undefined || entry.workspaceId === workspaceId)
      .filter((entry) => archived === undefined || archived === (entry.archivedAt !== undefined))
      .filter((entry) => after === undefined || compare(after, entry) < 0)
      .sort(compare);
    const nextCursor = following.length > limit ? toCursor(following[limit - 1]) : undefined;
    return { entries: following.slice(0, limit), nextCursor };
  },

  /** @param {Request} request */
  'test.corrupt'({ scope, sessionId }) {
    truncateSync(locate('sessions', scope, sessionId), 20);
    return {};
  },
};

/**
 * @param {string} file
 * @returns {Stored}
 */
function load(file) {
  return read(file) ?? { revision: 0 };
}

/**
 * @param {string} file
 * @param {number} expectedRevision
 * @param {Session | undefined} session
 */
function replace(file, expectedRevision, session) {
  const stored = load(file);
  if (!stored.session) throw new Refusal('not_found');
  if (stored.revision !== expectedRevision) throw new Refusal('revision_conflict', { actualRevision: stored.revision });
  write(file, { revision: stored.revision + 1, session });
}

/**
 * None for a deleted session, or for a damaged one, which must not break the list.
 * @param {string} file
 */
function catalogEntry(file) {
  try {
    const { session, revision } = load(file);
    if (!session) return [];
    const { id, name, retention, workspaceId, pinned, archivedAt, createdAt, updatedAt } = session;
    return [{ id, name, retention, workspaceId, pinned, archivedAt, createdAt, updatedAt, revision }];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/**
 * Ids compare by their UTF-8 bytes, which is not how JavaScript compares strings.
 * @param {Position} a
 * @param {Position} b
 */
function compare(a, b) {
  return (
    Number(b.pinned) - Number(a.pinned) ||
    Date.parse(b.updatedAt) - Date.parse(a.updatedAt) ||
    Buffer.compare(Buffer.from(a.id), Buffer.from(b.id))
  );
}

/** @param {Position} position */
function toCursor({ pinned, updatedAt, id }) {
  return `after ${Number(pinned)} ${updatedAt} ${id}`;
}

/**
 * @param {string} cursor
 * @returns {Position}
 */
function fromCursor(cursor) {
  const parts = /^after ([01]) (\S{23}Z) (.+)$/s.exec(cursor);
  if (!parts) throw new Refusal('invalid_cursor');
  return { pinned: parts[1] === '1', updatedAt: parts[2], id: parts[3] };
}
