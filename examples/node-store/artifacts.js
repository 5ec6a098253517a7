import path from 'node:path';
import { locate, read, remove, write } from './files.js';
import { Refusal } from './refusal.js';

/** @typedef {{id: string}} Artifact */
/** @typedef {{scope: string, sessionId: string}} Owner */

export const artifactOperations = {
  /** @param {Owner & {artifact: Artifact, content: string}} request */
  'artifact.put'({ scope, sessionId, artifact, content }) {
    const artifacts = list({ scope, sessionId });
    if (artifacts.some(({ id }) => id === artifact.id)) throw new Refusal('already_exists');
    // The content goes first, and counts only once the index names it.
    write(locate('artifacts', scope, sessionId, artifact.id), content);
    write(index({ scope, sessionId }), [...artifacts, artifact]);
    return {};
  },

  /** @param {Owner & {artifactId: string}} request */
  'artifact.read'({ scope, sessionId, artifactId }) {
    const artifact = list({ scope, sessionId }).find(({ id }) => id === artifactId);
    return artifact ? { artifact, content: read(locate('artifacts', scope, sessionId, artifactId)) } : null;
  },

  /** @param {Owner} request */
  'artifact.list'(request) {
    return { artifacts: list(request) };
  },

  /** @param {Owner} request */
  'artifact.purge'({ scope, sessionId }) {
    remove(locate('artifacts', scope, sessionId));
    return {};
  },
};

/** @param {Owner} owner */
function index({ scope, sessionId }) {
  return path.join(locate('artifacts', scope, sessionId), 'index');
}

/**
 * @param {Owner} owner
 * @returns {Artifact[]}
 */
function list(owner) {
  return read(index(owner)) ?? [];
}
