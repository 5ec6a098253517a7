// Translates between Turnproof's runtime port and the OpenAI Agents SDK. A session is a MemorySession.
import { randomUUID } from "node:crypto";
import { MemorySession, run } from "@openai/agents";
import { cancellable, runTool, serve } from "../runtime-pipe.mjs";
import { buildAgent } from "./agent.js";

/** @typedef {import("@openai/agents").RunState<any, typeof agent>} RunState */

const agent = buildAgent(runTool);

/**
 * The SDK leaves it to the application to keep a paused run. Here it is kept beside its session until it is answered.
 * @type {Map<string, { session: MemorySession, paused: Map<string, RunState> }>}
 */
const sessions = new Map();

/** @param {string} id */
function find(id) {
  const found = sessions.get(id);
  if (!found) throw new Error("no such session");
  return found;
}

/**
 * @param {string} id
 * @param {string | RunState} input
 */
function turn(id, input) {
  const { session, paused } = find(id);
  return cancellable(id, async (signal) => {
    const result = await run(agent, input, { session, signal });
    if (!result.interruptions.length) return { outcome: "completed", text: result.finalOutput };
    const questionId = randomUUID();
    paused.set(questionId, result.state);
    return { outcome: "waiting", questionId };
  });
}

/**
 * @param {any} content
 * @returns {string}
 */
const textOf = (content) => (typeof content === "string" ? content : [content].flat().map((part) => part.text).join(""));

/**
 * @param {import("@openai/agents").AgentInputItem} item
 * @returns {object[]}
 */
function toMessages(item) {
  if (item.type === "function_call") {
    return [{ role: "assistant", text: "", toolCalls: [{ id: item.callId, name: item.name, arguments: item.arguments }] }];
  }
  if (item.type === "function_call_result") return [{ role: "tool", text: textOf(item.output), toolCallId: item.callId }];
  return "role" in item ? [{ role: item.role, text: textOf(item.content) }] : [];
}

await serve(["concurrent", "tools", "approvals", "cancel"], {
  "runtime.create": () => {
    const sessionId = randomUUID();
    sessions.set(sessionId, { session: new MemorySession({ sessionId }), paused: new Map() });
    return { sessionId };
  },
  "runtime.read": async ({ sessionId }) => ({ history: (await find(sessionId).session.getItems()).flatMap(toMessages) }),
  "runtime.delete": ({ sessionId }) => {
    find(sessionId).paused.clear();
    return find(sessionId).session.clearSession();
  },
  "runtime.send": ({ sessionId, prompt }) => turn(sessionId, prompt),
  "runtime.answer": ({ sessionId, questionId, answer }) => {
    const { paused } = find(sessionId);
    const state = paused.get(questionId);
    if (!state) throw new Error("no run is paused under that id");
    paused.delete(questionId);
    state[answer.approved ? "approve" : "reject"](state.getInterruptions()[0]);
    return turn(sessionId, state);
  },
});
