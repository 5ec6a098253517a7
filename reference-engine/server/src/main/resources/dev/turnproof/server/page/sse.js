// Reads server-sent events from fetch, which unlike EventSource can send a token in a header.

/**
 * Yields each whole frame. A frame that the end of the stream cuts short is dropped.
 * @param {ReadableStream<Uint8Array>} body
 * @param {() => void} onBytes Called for keep-alives too.
 * @returns {AsyncGenerator<{name: string, data: string}>}
 */
export async function* frames(body, onBytes) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  let name = "";
  /** @type {string[]} */
  let data = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onBytes();
    // A CR at the very end waits, since it may be half of a CRLF.
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const [, field, value] = /^([^:]*):? ?(.*)$/s.exec(line) ?? [];
      if (field === "data") {
        data.push(value ?? "");
      } else if (field === "event") {
        name = value ?? "";
      } else if (line === "") {
        if (data.length > 0) {
          yield { name, data: data.join("\n") };
        }
        name = "";
        data = [];
      }
    }
  }
}
