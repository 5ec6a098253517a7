// What the adapters for LangGraph and OpenAI Agents share: the pipe's framing, the kit's tools, and the running turns.

/**
 * @typedef {{ id: number, op: string, modelUrl: string, sessionId: string, prompt: string, questionId: string,
 *   answer: { text?: string, approved?: boolean } }} Request
 */

/** @type {Map<string, AbortController>} */
const running = new Map();
let modelUrl = "";

/**
 * Runs a turn under a signal that `runtime.cancel` aborts.
 * @param {string} sessionId
 * @param {(signal: AbortSignal) => Promise<object>} turn
 */
export async function cancellable(sessionId, turn) {
  const stop = new AbortController();
  running.set(sessionId, stop);
  try {
    return await turn(stop.signal);
  } catch (error) {
    if (stop.signal.aborted) return { outcome: "cancelled" };
    throw error;
  } finally {
    if (running.get(sessionId) === stop) running.delete(sessionId);
  }
}

/**
 * @param {string} name
 * @param {object} args
 * @param {AbortSignal} [signal]
 */
export async function runTool(name, args, signal) {
  const response = await fetch(`${modelUrl}/tools/${name}`, { method: "POST", body: JSON.stringify(args), signal });
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return String(result);
}

/**
 * Answers the kit until it closes standard input.
 * @param {string[]} capabilities
 * @param {Record<string, (request: Request) => unknown>} own the framework's operations
 */
export async function serve(capabilities, own) {
  /** @type {typeof own} */
  const operations = {
    ...own,
    hello: () => ({ protocol: 1, ports: ["runtime"], capabilities }),
    "runtime.open": (request) => {
      // Both frameworks' OpenAI clients read these.
      process.env.OPENAI_BASE_URL = modelUrl = request.modelUrl;
      process.env.OPENAI_API_KEY = "none";
      return own["runtime.open"]?.(request);
    },
    "runtime.cancel": ({ sessionId }) => {
      const stop = running.get(sessionId);
      if (!stop) throw new Error("no turn is running");
      stop.abort();
    },
  };

  /** @param {Request} request */
  async function reply(request) {
    const { id, op } = request;
    try {
      if (!Object.hasOwn(operations, op)) return { id, error: { code: "unsupported" } };
      return { id, ok: (await operations[op](request)) ?? {} };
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
}
