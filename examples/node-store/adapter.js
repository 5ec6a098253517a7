// Speaks the pipe protocol for a store that keeps one JSON file for each record.
import { artifactOperations } from './artifacts.js';
import { eventOperations } from './events.js';
import { Refusal } from './refusal.js';
import { sessionOperations } from './sessions.js';

// Not "shared": nothing here keeps a second process from writing between a check and its write.
const hello = { protocol: 1, ports: ['sessions', 'events', 'artifacts'], capabilities: ['durable', 'corrupt'] };

/** @type {Map<string, (request: any) => unknown>} */
const operations = new Map(
  Object.entries({ hello: () => hello, ...sessionOperations, ...eventOperations, ...artifactOperations }),
);

/** @param {{id: number, op: string}} request */
function reply(request) {
  try {
    const operation = operations.get(request.op);
    if (!operation) throw new Refusal('unsupported');
    return { id: request.id, ok: operation(request) };
  } catch (error) {
    return { id: request.id, error: error instanceof Refusal ? error.reply : { code: 'storage', message: `${error}` } };
  }
}

// Only LF ends a line, so readline, which knows more line ends, will not do.
let line = '';
for await (const chunk of process.stdin.setEncoding('utf8')) {
  const pieces = chunk.split('\n');
  const unfinished = pieces.pop();
  for (const piece of pieces) {
    process.stdout.write(`${JSON.stringify(reply(JSON.parse(line + piece)))}\n`);
    line = '';
  }
  line += unfinished;
}
