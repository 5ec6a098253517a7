// What the kit reports of the OpenAI Agents SDK, shown without the kit. Run it with: node --test
import assert from "node:assert/strict";
import { test } from "node:test";
import { MemorySession, OpenAIResponsesModel, run } from "@openai/agents";
import OpenAI from "openai";
import { buildAgent } from "./agent.js";

/** @typedef {{ type?: string, role?: string, content?: string }} Item */
/** @typedef {{ text?: string, call?: string, args?: string, callId?: string, cut?: boolean, twice?: boolean }} Said */

/**
 * An agent on a stub of OpenAI's Responses API.
 * @param {(prompt: string, results: number) => Said | Promise<Said>} say
 */
function setUp(say) {
  /** @type {Item[][]} */
  const requests = [];
  /** @type {object[]} */
  const runs = [];
  /** @type {typeof fetch} */
  const stub = async (_url, init) => {
    const input = /** @type {Item[]} */ (JSON.parse(String(init?.body)).input);
    const at = input.findLastIndex(({ role }) => role === "user");
    const id = `id${requests.push(input)}`;
    const said = await say(String(input[at].content), input.slice(at).filter(({ type }) => type === "function_call_output").length);
    const status = said.cut ? "incomplete" : "completed";
    const item = said.call
      ? { type: "function_call", call_id: said.callId ?? id, name: said.call, arguments: said.args ?? `{"query":"${id}"}` }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: said.text ?? "" }] };
    const incomplete_details = said.cut ? { reason: "max_output_tokens" } : null;
    const second = said.twice ? [{ id: `${id}b`, status, ...item, call_id: `${id}b` }] : [];
    return Response.json({ id, status, incomplete_details, output: [{ id, status, ...item }, ...second] });
  };
  const model = new OpenAIResponsesModel(new OpenAI({ apiKey: "none", fetch: stub }), "gpt-4.1");
  const agent = buildAgent(async (_name, args) => (runs.push(args), "found"), model);
  const session = new MemorySession();
  /** @param {Parameters<typeof run<typeof agent>>[1]} input */
  const send = (input) => run(agent, input, { session });
  return { session, requests, runs, send };
}

test("of two simultaneous turns, neither sees the other", async () => {
  const { send, requests } = setUp(() => ({ text: "done" }));
  await Promise.all([send("a"), send("b")]);
  assert.deepEqual(requests.map((input) => input.length), [1, 1]);
});

test("a paused run that is resumed does not see the turn that came between", async () => {
  const { send, requests } = setUp((prompt, results) => (prompt === "pay" && !results ? { call: "transfer" } : { text: "done" }));
  const { state, interruptions } = await send("pay");
  await send("between");
  state.approve(interruptions[0]);
  await send(state);
  assert.ok(!JSON.stringify(requests.at(-1)).includes("between"));
});

test("prompts between a reply's two approvals part its first call from its result", async () => {
  const { send, requests } = setUp((prompt) => (prompt === "pay" ? { call: "transfer", twice: true } : { text: "done" }));
  const { state, interruptions } = await send("pay");
  await send("between");
  state.approve(interruptions[0]);
  await send(state);
  await send("next");
  const shown = requests.at(-1)?.map((item) => item.role ?? item.type);
  assert.deepEqual(shown, ["user", "function_call", "user", "assistant", "function_call_output", "user"]);
});

test("a turn under way writes into a session that was cleared", async () => {
  const { session, send } = setUp(async () => (await session.clearSession(), { text: "done" }));
  await send("slow");
  assert.equal((await session.getItems()).length, 2);
});

test("a call id that an earlier turn used corrupts the request", async () => {
  const { send, requests } = setUp((prompt, results) =>
    results ? { text: "done" } : { call: "lookup", callId: "call_0", args: `{"query":"${prompt}"}` },
  );
  await send("Oslo");
  await send("Lima");
  // The new call stands where the earlier one did, and the new turn has a result without a call.
  const shown = requests.at(-1)?.map((item) => item.role ?? item.type);
  assert.deepEqual(shown, ["user", "function_call", "assistant", "user", "function_call_output"]);
});

test("a call id that comes again after an approval fails the run", async () => {
  const { send } = setUp((_prompt, results) => ({ call: results ? "lookup" : "transfer", callId: "call_0" }));
  const { state, interruptions } = await send("pay");
  state.approve(interruptions[0]);
  await assert.rejects(send(state), /was reused/);
});

test("an empty reply is the answer", async () => {
  assert.equal((await setUp(() => ({})).send("go")).finalOutput, "");
});

test("a long integer in a call's arguments is rounded", async () => {
  const args = '{"query":"q","id":9007199254740993}';
  const { send, runs } = setUp((_prompt, results) => (results ? { text: "done" } : { call: "lookup", args }));
  await send("go");
  assert.match(JSON.stringify(runs), /9007199254740992/);
});

test("on the Responses API, a reply cut at the token limit fails the run, as it should", async () => {
  await assert.rejects(setUp(() => ({ text: "Half", cut: true })).send("go"), /incomplete/);
});
