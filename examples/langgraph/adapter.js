// Translates between Turnproof's runtime port and LangGraph. A session is a thread.
import { randomUUID } from "node:crypto";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { cancellable, runTool, serve } from "../runtime-pipe.mjs";
import { buildAgent } from "./agent.js";

/**
 * One interrupt may ask about several calls, and takes its decisions together. The question's id carries those so far.
 * @typedef {{ interrupt: string, calls: number, decisions: { type: string }[] }} Question
 */

/** @type {ReturnType<typeof buildAgent>} */
let built;

/** @param {Question} question */
const waiting = (question) => ({ outcome: "waiting", questionId: JSON.stringify(question) });

/**
 * @param {string} thread_id
 * @param {any} input
 */
function run(thread_id, input) {
  return cancellable(thread_id, async (signal) => {
    const result = await built.agent.invoke(input, { configurable: { thread_id }, signal });
    const [pause] = /** @type {{ id: string, value: { actionRequests?: unknown[] } }[]} */ (result.__interrupt__ ?? []);
    if (pause) return waiting({ interrupt: pause.id, calls: pause.value.actionRequests?.length ?? 1, decisions: [] });
    return { outcome: "completed", text: result.messages.at(-1)?.text };
  });
}

/** @param {import("@langchain/core/messages").BaseMessage} message */
function toMessage(message) {
  if (ToolMessage.isInstance(message)) return { role: "tool", text: message.text, toolCallId: message.tool_call_id };
  if (!AIMessage.isInstance(message)) return { role: message.type === "human" ? "user" : "system", text: message.text };
  const toolCalls = message.tool_calls?.map(({ id, name, args }) => ({ id, name, arguments: JSON.stringify(args) }));
  return { role: "assistant", text: message.text, toolCalls };
}

await serve(["concurrent", "tools", "approvals", "questions", "cancel"], {
  "runtime.open": () => void (built = buildAgent(new ChatOpenAI({ model: "gpt-4.1" }), runTool)),
  "runtime.create": () => ({ sessionId: randomUUID() }),
  "runtime.read": async ({ sessionId }) => {
    const { values } = await built.agent.graph.getState({ configurable: { thread_id: sessionId } });
    return { history: (values.messages ?? []).map(toMessage) };
  },
  "runtime.delete": ({ sessionId }) => built.checkpointer.deleteThread(sessionId),
  "runtime.send": ({ sessionId, prompt }) => run(sessionId, { messages: [{ role: "user", content: prompt }] }),
  "runtime.answer": ({ sessionId, questionId, answer }) => {
    const question = /** @type {Question} */ (JSON.parse(questionId));
    const decisions = [...question.decisions, { type: answer.approved ? "approve" : "reject" }];
    if (decisions.length < question.calls) return waiting({ ...question, decisions });
    return run(sessionId, new Command({ resume: { [question.interrupt]: answer.text ?? { decisions } } }));
  },
});
