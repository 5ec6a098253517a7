// Translates between Turnproof's runtime port and the help desk. This is the only file that knows of the kit.
import { Desk } from "./desk.js";
import { Services } from "./services.js";

/**
 * @typedef {import("./journal.js").Note} Note
 * @typedef {import("./ticket.js").Ticket} Ticket
 * @typedef {{ id: number, op: string, modelUrl: string, scope: string, sessionId: string, prompt: string,
 *   requestId?: string, questionId: string, answer: { text?: string, approved?: boolean }, cursor?: string }} Request
 */

const OUTCOMES = { solved: "completed", vetoed: "denied", crashed: "failed", withdrawn: "cancelled", truncated: "incomplete" };
const FEATURES = ["scopes", "tools", "approvals", "questions", "cancel", "events", "outcomes", "request_ids"];

/** @type {Desk} */
let desk;

/** @type {Record<string, (request: Request) => unknown>} */
const operations = {
  hello: () => ({ protocol: 1, ports: ["runtime"], capabilities: ["durable", "concurrent", ...FEATURES] }),
  "runtime.open": ({ modelUrl }) => void (desk = new Desk(String(process.env.TURNPROOF_STORAGE), new Services(modelUrl))),
  "runtime.create": ({ scope }) => ({ sessionId: desk.newTicket(scope) }),
  "runtime.read": ({ scope, sessionId }) => {
    const notes = desk.find(scope, sessionId)?.notes;
    const outcomes = notes?.flatMap((note) => (note.is === "closed" ? [OUTCOMES[note.verdict]] : []));
    return notes ? { history: notes.flatMap(toMessages), outcomes } : null;
  },
  "runtime.delete": (request) => desk.shred(ticketOf(request)),
  "runtime.send": (request) => turnEnd(ticketOf(request), ticketOf(request).ask(request.prompt, request.requestId)),
  "runtime.answer": (request) => {
    const pause = Number(request.questionId);
    ticketOf(request).resume(pause, request.answer.text ?? request.answer.approved === true);
    return turnEnd(ticketOf(request), pause);
  },
  "runtime.cancel": (request) => ticketOf(request).withdraw(),
  "runtime.events": (request) => {
    const { notes } = ticketOf(request);
    const events = notes.flatMap((note, at) =>
      toEvents(note).map((event, part) => ({ cursor: `note-${at}.${part}`, turnId: turnIdAt(notes, at), ...event })),
    );
    return { events: events.slice(events.findIndex((event) => event.cursor === request.cursor) + 1) };
  },
};

/** @param {Request} request */
function ticketOf({ scope, sessionId }) {
  const ticket = desk.find(scope, sessionId);
  if (!ticket) throw new Error("no such ticket");
  return ticket;
}

/**
 * @param {Note[]} notes
 * @param {number} position
 */
function turnIdAt(notes, position) {
  return String(notes.findLastIndex((note, at) => at <= position && note.is === "asked"));
}

/**
 * Waits for the exchange that holds the position, and says where it stands.
 * @param {Ticket} ticket
 * @param {number} position
 */
async function turnEnd({ notes, resting }, position) {
  await resting;
  const turnId = turnIdAt(notes, position);
  const at = notes.findIndex((note, index) => index > position && note.is === "closed");
  const [reply, last] = [notes[at - 1], notes[at]];
  if (last?.is !== "closed") return { outcome: "waiting", turnId, questionId: String(notes.length - 1) };
  return { outcome: OUTCOMES[last.verdict], turnId, text: reply.is === "replied" ? reply.text : "" };
}

/**
 * @param {Note} note
 * @returns {object[]}
 */
function toMessages(note) {
  if (note.is === "asked") return [{ role: "user", text: note.text }];
  if (note.is === "replied") return [{ role: "assistant", text: note.text, toolCalls: note.calls }];
  return note.is === "returned" ? [{ role: "tool", text: note.text, toolCallId: note.call.id }] : [];
}

/**
 * @param {Note} note
 * @returns {{ kind: string, text?: string }[]}
 */
function toEvents(note) {
  if (note.is === "typed") return [{ kind: "text", text: note.text }];
  if (note.is === "replied") return note.calls.map((call) => ({ kind: "tool_call", text: call.name }));
  if (note.is === "returned") return [{ kind: "tool_result", text: note.text }];
  if (note.is === "paused") return [{ kind: "waiting" }];
  return note.is === "closed" ? [{ kind: "ended", text: OUTCOMES[note.verdict] }] : [];
}

/** @param {Request} request */
async function reply(request) {
  const { id, op } = request;
  try {
    if (!Object.hasOwn(operations, op)) return { id, error: { code: "unsupported" } };
    const ok = await operations[op](request);
    return { id, ok: ok === undefined ? {} : ok };
  } catch (error) {
    return { id, error: { code: "refused", message: String(error) } };
  }
}

// Not readline, which also ends a line at U+2028.
let rest = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop() ?? "";
  for (const line of lines) void reply(JSON.parse(line)).then((answer) => console.log(JSON.stringify(answer)));
}
