// The stock A2A client against `turnproof serve`: node a2a.js before|after URL TOKEN, with a restart in between.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { ListTasksRequest, SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

/** @typedef {import("@a2a-js/sdk").Task} Task */

const [phase, server, token] = process.argv.slice(2);
const contextId = "context";
const client = await new ClientFactory().createFromUrl(server);
const asTenant = { serviceParameters: { Authorization: `Bearer ${token}` } };

/**
 * @param {object} part
 * @param {string} [taskId]
 */
const request = (part, taskId) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", contextId, taskId, parts: [part] },
  });

/**
 * @param {object} part
 * @param {string} [taskId]
 */
const send = async (part, taskId) => /** @type {Task} */ (await client.sendMessage(request(part, taskId), asTenant));

/** @param {import("@a2a-js/sdk").Artifact[]} artifacts */
const textOf = (artifacts) => artifacts.flatMap(({ parts }) => parts.map(({ content }) => content?.value)).join("");

async function before() {
  let id = "";
  let streamed = "";
  for await (const { payload } of client.sendMessageStream(request({ text: "Search the handbook" }), asTenant)) {
    if (payload?.$case === "task") id = payload.value.id;
    if (payload?.$case === "artifactUpdate" && payload.value.artifact) streamed += textOf([payload.value.artifact]);
  }
  assert.match(streamed, /^Let me look that up. \/v1\/sessions\/context\/artifacts\/.*The tool says: /);
  assert.equal(textOf((await client.getTask({ tenant: "", id }, asTenant)).artifacts), streamed);
  await assert.rejects(client.cancelTask({ tenant: "", id, metadata: {} }, asTenant), /has ended/);

  const question = await send({ text: "Plan a trip" });
  assert.match(textOf((await send({ text: "The coast" }, question.id)).artifacts), /plan for this: The coast/);

  const dropped = await send({ text: "Email the team" });
  const cancelled = await client.cancelTask({ tenant: "", id: dropped.id, metadata: {} }, asTenant);
  assert.equal(cancelled.status?.state, TaskState.TASK_STATE_CANCELED);

  assert.equal((await send({ text: "Email the team" })).status?.state, TaskState.TASK_STATE_INPUT_REQUIRED);
}

async function after() {
  const waiting = ListTasksRequest.fromJSON({ contextId, status: "TASK_STATE_INPUT_REQUIRED" });
  const [{ id }] = (await client.listTasks(waiting, asTenant)).tasks;
  const updates = client.resubscribeTask({ tenant: "", id }, asTenant);
  assert.equal((await updates.next()).value?.payload?.$case, "task");

  const approved = await send({ data: { approved: true } }, id);
  assert.equal(approved.status?.state, TaskState.TASK_STATE_COMPLETED);
  assert.match(textOf(approved.artifacts), /The tool says: /);

  const states = [];
  for await (const { payload } of updates) {
    if (payload?.$case === "statusUpdate") states.push(payload.value.status?.state);
  }
  assert.deepEqual(states, [TaskState.TASK_STATE_WORKING, TaskState.TASK_STATE_COMPLETED]);
  assert.match(textOf((await send({ text: "Hello" })).artifacts), /prompt number 5 /);
}

await (phase === "before" ? before() : after());
