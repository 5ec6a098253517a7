// node small-agent.js PIDS [HABIT]: an AG-UI agent that notes its process id in the file PIDS. Without a habit it keeps
// nothing, and passes its client's messages and tools on to the model.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const [pids, habit = ''] = process.argv.slice(2);
appendFileSync(pids, `${process.pid}\n`);

const file = `${process.env.TURNPROOF_STORAGE}/threads.json`;
/** @type {Record<string, any[]>} */
const threads = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
const save = () => writeFileSync(file, JSON.stringify(threads));
if (habit === 'saves-on-exit') process.on('SIGTERM', () => (save(), process.exit()));

/**
 * @param {any[]} messages
 * @param {object[]} tools
 */
async function ask(messages, tools) {
  if (habit === 'has-its-own-model') return { content: 'Hello.' };
  const body = JSON.stringify({
    messages: messages.map(({ role, content, toolCalls, toolCallId }) => ({
      role,
      content: habit === 'rewords' ? `User: ${content}` : content,
      tool_calls: toolCalls,
      tool_call_id: toolCallId,
    })),
    tools: tools.map((tool) => ({ type: 'function', function: tool })),
  });
  const path = habit === 'embeds' ? 'embeddings' : 'chat/completions';
  const { choices } = await (await fetch(`${process.env.OPENAI_BASE_URL}/${path}`, { method: 'POST', body })).json();
  const [{ message, finish_reason: finish }] = choices;
  if (!['stop', 'tool_calls'].includes(finish) || !(message.content || message.tool_calls)) throw new Error(finish);
  return message;
}

/**
 * @param {any} input
 * @param {(type: string, fields?: object) => void} emit
 */
async function run({ threadId, messages, tools }, emit) {
  const kept = threads[threadId] ?? [];
  /** @type {any[]} */
  const added = messages.filter((/** @type {any} */ { id }) => habit === 'doubles' || !kept.some((old) => old.id === id));
  const { content, tool_calls: calls = [] } = await ask([...kept, ...added], tools);
  const messageId = randomUUID();
  if (['saves', 'saves-on-exit', 'doubles'].includes(habit)) {
    threads[threadId] = [...kept, ...added, { id: messageId, role: 'assistant', content, toolCalls: calls }];
  }
  if (habit === 'saves') save();
  if (content) emit('TEXT_MESSAGE_CHUNK', { messageId, delta: content });
  for (const { id, function: call } of calls) {
    emit('TOOL_CALL_CHUNK', { toolCallId: id, toolCallName: call.name, parentMessageId: messageId, delta: call.arguments });
  }
  emit('RUN_FINISHED');
}

createServer(async (request, response) => {
  if (habit === 'wants-a-token') return response.writeHead(401).end(`not ${request.headers.authorization}`);
  if (request.method === 'GET') return response.end('{"protocolVersion": "0.3.0", "url": "/"}');
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  /** @type {Parameters<typeof run>[1]} */
  const emit = (type, fields) => void response.write(`data: ${JSON.stringify({ type, ...fields })}\n\n`);
  emit('RUN_STARTED', { protocolVersion: habit === 'speaks-2' ? '2.0' : '1.0' });
  await run(await json(request), emit).catch((error) => emit('RUN_ERROR', { message: String(error) }));
  return response.end();
}).listen(habit === 'picks-its-port' ? 0 : Number(process.env.PORT), '127.0.0.1');
