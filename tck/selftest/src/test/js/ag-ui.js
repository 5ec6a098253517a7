// The stock AG-UI client against `turnproof serve`: node ag-ui.js before|after URL TOKEN, with a restart in between.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { HttpAgent } from "@ag-ui/client";

/** @typedef {import("@ag-ui/client").RunAgentParameters} Parameters */

const [phase, server, token] = process.argv.slice(2);
const SAVED = "ag-ui.json";

/** @param {string} threadId */
const connect = (threadId) =>
  new HttpAgent({ url: `${server}/ag-ui`, threadId, headers: { Authorization: `Bearer ${token}` } });

/**
 * Runs the agent, and returns the outcome or the error's code, with what the run added to the thread.
 * @param {HttpAgent} agent
 * @param {string | undefined} prompt
 * @param {Parameters["resume"]} [resume]
 */
async function run(agent, prompt, resume) {
  if (prompt) agent.addMessage({ id: randomUUID(), role: "user", content: prompt });
  let ending = "";
  const { newMessages } = await agent.runAgent(
    { resume },
    {
      onRunFinishedEvent: ({ event }) => void (ending = event.outcome?.type ?? ""),
      onRunErrorEvent: ({ event }) => void (ending = event.code ?? ""),
    },
  );
  return { ending, roles: newMessages.map(({ role }) => role), text: String(newMessages.at(-1)?.content) };
}

/**
 * @param {HttpAgent} agent
 * @param {unknown} payload
 */
const answer = (agent, payload) =>
  run(agent, undefined, [{ interruptId: agent.pendingInterrupts[0].id, status: "resolved", payload }]);

async function before() {
  const agent = connect("thread");
  assert.deepEqual((await run(agent, "Search the handbook")).roles, ["assistant", "tool", "assistant"]);

  assert.equal((await run(agent, "Plan a trip")).ending, "interrupt");
  assert.equal(agent.pendingInterrupts[0].reason, "input_required");
  assert.match((await answer(agent, { answer: "The coast" })).text, /plan for this: The coast/);

  await run(agent, "Email the team");
  assert.equal((await answer(agent, { approved: false })).ending, "cancelled");
  assert.equal((await run(agent, "Fail halfway")).ending, "transport");

  await run(agent, "Email the team");
  assert.equal(agent.pendingInterrupts[0].reason, "tool_call");
  writeFileSync(SAVED, JSON.stringify({ messages: agent.messages, interrupts: agent.pendingInterrupts }));
}

async function after() {
  const saved = JSON.parse(readFileSync(SAVED, "utf8"));
  const agent = connect("thread");
  agent.setMessages(saved.messages);
  agent.pendingInterrupts = saved.interrupts;

  const approved = await answer(agent, { approved: true });
  assert.deepEqual([approved.ending, approved.roles], ["success", ["tool", "assistant"]]);
  assert.match((await run(agent, "Hello")).text, /prompt number 6 /);
}

await (phase === "before" ? before() : after());
