// Projects the events of a turn to its view. It is pure, and what it wants done it returns as requests.

/**
 * @import {Answer, Artifact, Citation, Failure, Interaction, RunEvent, ToolCall} from "./events.js"
 *
 * @typedef {"idle" | "running" | "waiting" | "completed" | "denied" | "failed" | "cancelled" | "incomplete"} Status
 * @typedef {{kind: "tool", status: string, output: string} & ToolCall} ToolUse
 * @typedef {ToolUse
 *   | {kind: "reply", text: string}
 *   | {kind: "answer", interaction: Interaction | null, answer: Answer}
 *   | {kind: "compaction", archived: number | null}} Part
 *
 * @typedef {object} Turn
 * @property {string | null} runId The run whose events come next.
 * @property {ReadonlyMap<string, number>} cursors The last number applied of each run.
 * @property {Status} status
 * @property {string} prompt
 * @property {Part[]} parts What has happened, in order.
 * @property {string} draft The reply that is still arriving.
 * @property {Citation[]} citations
 * @property {{text: string}[]} knowledgeGaps
 * @property {{severity: string, text: string}[]} redFlags
 * @property {Artifact[]} artifacts
 * @property {boolean} compacting
 * @property {Interaction | null} pending
 * @property {Failure | null} failure
 *
 * @typedef {{kind: "read", runId: string, afterSeq: number} | {kind: "refresh"}} Request
 * @typedef {{turn: Turn, requests: Request[]}} Step
 */

/** @type {Turn} */
export const EMPTY = {
  runId: null,
  cursors: new Map(),
  status: "idle",
  prompt: "",
  parts: [],
  draft: "",
  citations: [],
  knowledgeGaps: [],
  redFlags: [],
  artifacts: [],
  compacting: false,
  pending: null,
  failure: null,
};

/** @param {Turn} turn */
export const isFinished = (turn) => !["idle", "running", "waiting"].includes(turn.status);

/** @type {(turn: Turn, runId: string) => number} */
export const cursor = (turn, runId) => turn.cursors.get(runId) ?? 0;

/** @param {Turn} turn */
export const textOf = (turn) =>
  turn.parts.map((part) => (part.kind === "reply" ? part.text : "")).join("") + turn.draft;

/**
 * Gives back the very same turn when the event is a repeat, or is not due yet.
 * @param {Turn} turn
 * @param {RunEvent} event
 * @returns {Step}
 */
export function reduce(turn, event) {
  const current = event.runId === turn.runId;
  const applied = cursor(turn, event.runId);
  if (event.seq <= applied || (current ? isFinished(turn) : applied > 0)) {
    return { turn, requests: [] };
  }
  if (event.seq > applied + 1) {
    return read(turn, event.runId);
  }
  if (!current && event.type === "run.resumed") {
    return read(turn, event.payload.previousRunId);
  }
  if (!current && turn.runId !== null && !isFinished(turn)) {
    return read(turn, turn.runId);
  }
  const before = current ? turn : { ...EMPTY, runId: event.runId };
  const next = { ...before, ...change(before, event), cursors: new Map(turn.cursors).set(event.runId, event.seq) };
  if (event.type === "run.continued") {
    return read(next, event.payload.nextRunId);
  }
  return { turn: next, requests: isFinished(next) ? [{ kind: "refresh" }] : [] };
}

/** @type {(turn: Turn, runId: string) => Step} */
const read = (turn, runId) => ({ turn, requests: [{ kind: "read", runId, afterSeq: cursor(turn, runId) }] });

/**
 * @param {Turn} turn
 * @param {RunEvent} event
 * @returns {Partial<Turn>}
 */
function change(turn, event) {
  /** @param {Part} part */
  const add = (part) => [...turn.parts, part];
  switch (event.type) {
    case "run.started":
      return { status: "running", prompt: event.payload.prompt };
    case "message.delta":
      return { draft: turn.draft + event.payload.text };
    case "message.completed":
      return endReply(turn, event.payload.text);
    case "tool.call":
      return { parts: add({ ...event.payload, kind: "tool", status: "requested", output: "" }) };
    case "tool.started":
      return advance(turn, event.payload.callId, "running", "");
    case "tool.result":
      return advance(turn, event.payload.callId, event.payload.status, event.payload.output);
    case "citation.added":
      return { citations: [...new Map([...turn.citations, event.payload].map((one) => [one.key, one])).values()] };
    case "knowledge_gap.found":
      return { knowledgeGaps: [...turn.knowledgeGaps, event.payload] };
    case "red_flag.raised":
      return { redFlags: [...turn.redFlags, event.payload] };
    case "artifact.created":
      return { artifacts: [...turn.artifacts, event.payload] };
    case "compaction.started":
      return { compacting: true };
    case "compaction.completed":
      return { compacting: false, parts: add({ kind: "compaction", archived: event.payload.messages }) };
    case "compaction.failed":
      return { compacting: false, parts: add({ kind: "compaction", archived: null }) };
    case "interaction.required":
      return { pending: event.payload };
    case "run.interrupted":
      return { status: "waiting" };
    case "interaction.answered":
      return { pending: null, parts: add({ kind: "answer", interaction: turn.pending, answer: event.payload.answer }) };
    case "run.continued":
      return { status: "running", pending: null, runId: event.payload.nextRunId };
    case "run.completed":
      return end(turn, "completed");
    case "run.cancelled":
      return end(turn, "cancelled");
    case "run.failed": {
      const { outcome, failure } = event.payload;
      return { ...end(turn, outcome === "denied" || outcome === "incomplete" ? outcome : "failed"), failure };
    }
    default:
      return {};
  }
}

/** @type {(turn: Turn, text: string) => Partial<Turn>} */
const endReply = (turn, text) => ({ draft: "", parts: text ? [...turn.parts, { kind: "reply", text }] : turn.parts });

/** @type {(turn: Turn, status: Status) => Partial<Turn>} */
const end = (turn, status) => ({ ...endReply(turn, turn.draft), status, pending: null, compacting: false });

/** @type {(turn: Turn, callId: string, status: string, output: string) => Partial<Turn>} */
const advance = (turn, callId, status, output) => ({
  parts: turn.parts.map((part) =>
    part.kind === "tool" && part.callId === callId && ["requested", "running"].includes(part.status)
      ? { ...part, status, output }
      : part,
  ),
});
