// Runs the projection vectors on the demo page's parser and reducer, in the page.

/**
 * @typedef {typeof import("../../../../../../../../../reference-engine/server/src/main/resources/dev/turnproof/server/page/reducer.js")} Reducer
 * @typedef {Reducer["EMPTY"]} Turn
 * @typedef {{kind: string, runId?: string, afterSeq?: number}} Request
 * @typedef {{sessionId: string, event?: object, malformed?: string, views: object[], needs?: Request}} Step
 * @typedef {{rule: string, name: string, steps: Step[]}} Case
 */

/**
 * Returns one line for each case that fails.
 * @param {Case[]} cases
 * @param {(json: unknown) => Parameters<Reducer["reduce"]>[1]} parseEvent
 * @param {Reducer} reducer
 */
export function failures(cases, parseEvent, { EMPTY, reduce, textOf }) {
  /** @param {Turn} turn */
  const viewOf = (turn) => ({
    status: turn.status,
    prompt: turn.prompt,
    text: textOf(turn),
    toolCalls: turn.parts.filter((part) => part.kind === "tool").map((call) => ({ ...call, kind: null })),
    citations: turn.citations,
    knowledgeGaps: turn.knowledgeGaps,
    redFlags: turn.redFlags,
    artifacts: turn.artifacts,
    pending: turn.pending?.interactionId,
    failure: turn.failure?.code,
  });

  return cases.flatMap(({ rule, name, steps }) => {
    /** @type {Map<string, Turn>} */
    const turns = new Map();
    for (const [index, { sessionId, event, malformed, views, needs }] of steps.entries()) {
      const where = `${rule}, ${name}, step ${index + 1}`;
      /** @type {{turn: Turn, requests: Request[]}} */
      let step = { turn: turns.get(sessionId) ?? EMPTY, requests: [] };
      try {
        step = reduce(step.turn, parseEvent(JSON.parse(malformed ?? JSON.stringify(event))));
      } catch (error) {
        if (malformed === undefined) {
          return `${where}: threw ${error}`;
        }
      }
      turns.set(sessionId, step.turn);
      const view = canonical(viewOf(step.turn));
      if (!views.map(canonical).includes(view)) {
        return `${where}: shows ${view}`;
      }
      if (needs && !step.requests.some((request) => covers(request, needs))) {
        return `${where}: did not ask for ${JSON.stringify(needs)}`;
      }
    }
    return [];
  });
}

/** @type {(request: Request, needed: Request) => boolean} */
const covers = (request, needed) =>
  request.kind === needed.kind && request.runId === needed.runId && (request.afterSeq ?? 0) <= (needed.afterSeq ?? 0);

/**
 * JSON with sorted keys, and without what counts as absent.
 * @param {object} view
 */
const canonical = (view) =>
  JSON.stringify(view, (_, value) => {
    if (value === null || value.length === 0) {
      return undefined;
    }
    return typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, field]) => field !== undefined)
            .sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : value;
  });
