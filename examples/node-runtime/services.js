// The help desk's two outside services: an OpenAI-compatible model, and its tools.
/** @typedef {import("./journal.js").Call} Call */
/** @typedef {import("./journal.js").Note} Note */

export class Services {
  /** @param {string} url */
  constructor(url) {
    this.url = url;
  }

  /**
   * @param {Note[]} notes
   * @param {(text: string) => void} onText
   * @param {AbortSignal} signal
   * @returns {Promise<{ text: string, calls: Call[], finish: string }>}
   */
  async complete(notes, onText, signal) {
    const body = JSON.stringify({ model: "any", stream: true, messages: notes.flatMap(toMessages) });
    const response = await fetch(`${this.url}/chat/completions`, { method: "POST", body, signal });
    if (!response.ok || !response.body) throw new Error(`the model answered ${response.status}`);
    const reply = { text: "", calls: /** @type {Call[]} */ ([]), finish: "" };
    for await (const data of dataLines(response.body)) {
      if (data === "[DONE]") continue;
      const chunk = JSON.parse(data);
      if (chunk.error) throw new Error("the model failed in mid-reply");
      const { delta = {}, finish_reason: finish } = chunk.choices[0] ?? {};
      reply.finish ||= finish ?? "";
      for (const part of delta.tool_calls ?? []) {
        reply.calls[part.index] ??= { id: part.id, name: part.function.name, arguments: "" };
        reply.calls[part.index].arguments += part.function.arguments ?? "";
      }
      if (delta.content) {
        reply.text += delta.content;
        onText(delta.content);
      }
    }
    if (!reply.finish) throw new Error("the reply broke off");
    return reply;
  }

  /**
   * @param {Call} call
   * @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  async runTool(call, signal) {
    if (call.name !== "lookup" && call.name !== "transfer") return `Error: there is no tool ${call.name}`;
    const response = await fetch(`${this.url}/tools/${call.name}`, { method: "POST", body: call.arguments, signal });
    const outcome = /** @type {{ result?: string, error?: string }} */ (await response.json());
    return outcome.result ?? `Error: ${outcome.error}`;
  }
}

/**
 * @param {Note} note
 * @returns {object[]}
 */
function toMessages(note) {
  switch (note.is) {
    case "asked":
      return [{ role: "user", content: note.text }];
    case "returned":
      return [{ role: "tool", tool_call_id: note.call.id, content: note.text }];
    case "replied": {
      const calls = note.calls.map(({ id, ...rest }) => ({ id, type: "function", function: rest }));
      return [{ role: "assistant", content: note.text, tool_calls: calls.length ? calls : undefined }];
    }
    default:
      return [];
  }
}

/** @param {ReadableStream<Uint8Array>} body */
async function* dataLines(body) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const bytes of body) {
    const lines = (rest + decoder.decode(bytes, { stream: true })).split(/\r?\n/);
    rest = lines.pop() ?? "";
    yield* lines.filter((line) => line.startsWith("data: ")).map((line) => line.slice("data: ".length));
  }
}
