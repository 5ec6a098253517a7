// What the kit reports of LangGraph, shown without the kit. Run it with: node --test
import assert from "node:assert/strict";
import { test } from "node:test";
import { Command } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { buildAgent } from "./agent.js";

/** @typedef {{ role: string, content: string }} Sent */
/** @typedef {{ content?: string, call?: string, ids?: string[], args?: string, finish?: string }} Said */

const thread = { configurable: { thread_id: "t" } };

/**
 * An agent on a stub of OpenAI's API.
 * @param {(prompt: string, step: number) => Said | Promise<Said>} say
 * @param {() => Promise<void>} [inTool]
 */
function setUp(say, inTool) {
  /** @type {Sent[][]} */
  const requests = [];
  /** @type {object[]} */
  const runs = [];
  /** @type {typeof fetch} */
  const stub = async (_url, init) => {
    const messages = /** @type {Sent[]} */ (JSON.parse(String(init?.body)).messages);
    const at = messages.findLastIndex(({ role }) => role === "user");
    const id = `id${requests.push(messages)}`;
    const said = await say(messages[at].content, messages.slice(at).filter(({ role }) => role === "assistant").length);
    const call = { type: "function", function: { name: said.call, arguments: said.args ?? '{"query":"q"}' } };
    const tool_calls = said.call && (said.ids ?? [id]).map((callId) => ({ id: callId, ...call }));
    const message = { role: "assistant", content: said.content ?? "", tool_calls };
    return Response.json({ id, choices: [{ index: 0, message, finish_reason: said.finish ?? "stop" }] });
  };
  const model = new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { fetch: stub } });
  const { agent, checkpointer } = buildAgent(model, async (_name, args) => (runs.push(args), await inTool?.(), "found"));
  return {
    agent,
    checkpointer,
    requests,
    runs,
    /** @type {(content: string, signal?: AbortSignal) => Promise<any>} */
    send: (content, signal) => agent.invoke({ messages: [{ role: "user", content }] }, { ...thread, signal }),
    /** @type {() => Promise<string[]>} */
    stored: async () => (await agent.graph.getState(thread)).values.messages.map((/** @type {any} */ one) => one.text),
    lastRoles: () => requests.at(-1)?.map(({ role }) => role),
  };
}

/** @type {(call: string) => (prompt: string, step: number) => Said} */
const calling = (call) => (prompt, step) => (prompt === "go" && step === 0 ? { call } : { content: "done" });

test("of two simultaneous turns, both complete and one is lost", async () => {
  const { send, stored } = setUp((prompt) => ({ content: `re: ${prompt}` }));
  await Promise.all([send("a"), send("b")]);
  assert.equal((await stored()).filter((text) => text.startsWith("re: ")).length, 1);
});

test("two approvals at once run the tool twice, and the rest of the turn", async () => {
  const { agent, send, runs, requests } = setUp(calling("transfer"));
  const [{ id }] = (await send("go")).__interrupt__;
  const approve = () => agent.invoke(new Command({ resume: { [id]: { decisions: [{ type: "approve" }] } } }), thread);
  await Promise.all([approve(), approve()]);
  assert.equal(runs.length, 2);
  assert.equal(requests.length, 3);
});

test("a thread that is deleted during a turn returns", async () => {
  const { checkpointer, send, stored } = setUp(async (prompt) => {
    if (prompt === "slow") await checkpointer.deleteThread("t");
    return { content: "done" };
  });
  await send("secret");
  await send("slow");
  assert.ok((await stored()).includes("secret"));
});

test("an abort during a tool leaves its call without a result", async () => {
  const stop = new AbortController();
  const { send, lastRoles } = setUp(calling("lookup"), async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    stop.abort();
    await new Promise(() => {});
  });
  await assert.rejects(send("go", stop.signal));
  await send("next");
  assert.deepEqual(lastRoles(), ["user", "assistant", "user"]);
});

test("a prompt while an approval is open leaves its call without a result", async () => {
  const { send, lastRoles } = setUp(calling("transfer"));
  await send("go");
  await send("next");
  assert.deepEqual(lastRoles(), ["user", "assistant", "user"]);
});

test("an approval that comes again after a later turn succeeds, with that turn's reply", async () => {
  const { agent, send } = setUp((prompt, step) => (prompt === "go" && step === 0 ? { call: "transfer" } : { content: `re: ${prompt}` }));
  const [{ id }] = (await send("go")).__interrupt__;
  const approve = () => agent.invoke(new Command({ resume: { [id]: { decisions: [{ type: "approve" }] } } }), thread);
  await approve();
  await send("later");
  assert.equal((await approve()).messages.at(-1)?.text, "re: later");
});

test("the recursion limit leaves a call without a result", async () => {
  const { send, lastRoles } = setUp((prompt) => (prompt === "go" ? { call: "lookup" } : { content: "done" }));
  await assert.rejects(send("go"), /Recursion limit/);
  await send("next");
  assert.deepEqual(lastRoles()?.slice(-2), ["assistant", "user"]);
});

test("of several calls, one under an id that an earlier turn used does not run, and gets no result", async () => {
  const { send, runs, lastRoles } = setUp((prompt, step) => (step ? { content: "done" } : { call: "lookup", ids: prompt.split(" ") }));
  await send("call_0");
  await send("call_0 call_1");
  assert.equal(runs.length, 2);
  assert.deepEqual(lastRoles()?.slice(-3), ["user", "assistant", "tool"]);
});

test("a reply cut at the token limit ends the run as any other does", async () => {
  const { send } = setUp(() => ({ content: "Half", finish: "length" }));
  assert.equal((await send("go")).messages.at(-1).text, "Half");
});

test("a call in a reply cut at the token limit runs", async () => {
  const { send, runs } = setUp((_prompt, step) => (step ? { content: "done" } : { call: "lookup", finish: "length" }));
  await send("go");
  assert.equal(runs.length, 1);
});

test("an empty reply is the answer", async () => {
  assert.equal((await setUp(() => ({})).send("go")).messages.at(-1).text, "");
});

test("a long integer in a call's arguments is rounded", async () => {
  const args = '{"query":"q","id":9007199254740993}';
  const { send, runs } = setUp((_prompt, step) => (step ? { content: "done" } : { call: "lookup", args }));
  await send("go");
  assert.match(JSON.stringify(runs), /9007199254740992/);
});
