// The one parser for live and replayed events. Nothing from the network reaches the reducer by another way.

/**
 * @typedef {{code: string, message: string}} Failure
 * @typedef {{text?: string | null, approved?: boolean | null}} Answer
 * @typedef {{callId: string, name: string, arguments: string}} ToolCall
 * @typedef {{interactionId: string, kind: string, callId: string, prompt: string, options?: string[] | null}} Interaction
 * @typedef {{key: string, title: string, url?: string | null}} Citation
 * @typedef {{artifactId: string, name: string, mediaType: string, size: number}} Artifact
 *
 * @typedef {{
 *   "run.started": {turnId: string, prompt: string},
 *   "run.resumed": {turnId: string, previousRunId: string},
 *   "run.interrupted": {interactionId: string},
 *   "message.delta": {text: string},
 *   "message.completed": {text: string},
 *   "tool.call": ToolCall,
 *   "tool.started": {callId: string},
 *   "tool.result": {callId: string, status: string, output: string},
 *   "interaction.required": Interaction,
 *   "interaction.answered": {interactionId: string, answer: Answer},
 *   "compaction.started": {tokens: number},
 *   "compaction.completed": {messages: number},
 *   "compaction.failed": {failure: Failure},
 *   "artifact.created": Artifact,
 *   "citation.added": Citation,
 *   "knowledge_gap.found": {text: string},
 *   "red_flag.raised": {severity: string, text: string},
 *   "run.completed": object,
 *   "run.failed": {outcome: string, failure: Failure},
 *   "run.cancelled": {reason: string},
 *   "run.continued": {nextRunId: string},
 * }} Payloads
 *
 * @typedef {{[T in keyof Payloads]: {type: T, payload: Payloads[T]}}[keyof Payloads]} Known
 * @typedef {{sessionId: string, runId: string, seq: number} & (Known | {type: "unknown", name: string})} RunEvent
 * @typedef {(value: unknown) => boolean} Check
 * @typedef {Record<string, Check>} Shape
 */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const id = (value) => text(value) && value !== "";
/** @type {Check} */
const integer = (value) => Number.isSafeInteger(value);
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => value === undefined || value === null || check(value);
/** @type {(shape: Shape) => Check} */
const object = (shape) => (value) => flaw(value, shape) === undefined;

const failure = object({ code: text, message: text });
const answer = object({ text: optional(text), approved: optional((value) => typeof value === "boolean") });
const options = optional((value) => Array.isArray(value) && value.every(text));

/** @type {Shape} */
const ENVELOPE = {
  version: (value) => value === 1,
  sessionId: id,
  runId: id,
  seq: (value) => integer(value) && Number(value) >= 1,
  type: text,
  time: text,
  payload: object({}),
};

/** @type {Record<keyof Payloads, Shape>} */
const PAYLOADS = {
  "run.started": { turnId: text, prompt: text },
  "run.resumed": { turnId: text, previousRunId: id },
  "run.interrupted": { interactionId: text },
  "message.delta": { text },
  "message.completed": { text },
  "tool.call": { callId: text, name: text, arguments: text },
  "tool.started": { callId: text },
  "tool.result": { callId: text, status: text, output: text },
  "interaction.required": { interactionId: text, kind: text, callId: text, prompt: text, options },
  "interaction.answered": { interactionId: text, answer },
  "compaction.started": { tokens: integer },
  "compaction.completed": { messages: integer },
  "compaction.failed": { failure },
  "artifact.created": { artifactId: text, name: text, mediaType: text, size: integer },
  "citation.added": { key: text, title: text, url: optional(text) },
  "knowledge_gap.found": { text },
  "red_flag.raised": { severity: text, text },
  "run.completed": {},
  "run.failed": { outcome: text, failure },
  "run.cancelled": { reason: text },
  "run.continued": { nextRunId: id },
};

/**
 * Checks parsed JSON. An unknown type is no error; anything malformed throws.
 * @param {unknown} json
 * @returns {RunEvent}
 */
export function parseEvent(json) {
  refuse(flaw(json, ENVELOPE));
  const { sessionId, runId, seq, type, payload } =
    /** @type {{sessionId: string, runId: string, seq: number, type: keyof Payloads, payload: object}} */ (json);
  if (!Object.hasOwn(PAYLOADS, type)) {
    return { sessionId, runId, seq, type: "unknown", name: type };
  }
  refuse(flaw(payload, PAYLOADS[type]));
  return /** @type {RunEvent} */ ({ sessionId, runId, seq, type, payload });
}

/** @param {string | undefined} problem */
function refuse(problem) {
  if (problem !== undefined) {
    throw new Error(`The server sent a malformed event: ${problem}.`);
  }
}

/**
 * @param {unknown} value
 * @param {Shape} shape
 */
function flaw(value, shape) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return "it is not an object";
  }
  const wrong = Object.entries(shape).find(([field, check]) => !check(Reflect.get(value, field)));
  return wrong && `"${wrong[0]}" is missing or wrong`;
}
