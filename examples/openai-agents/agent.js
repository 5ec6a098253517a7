// An agent as the OpenAI Agents SDK's documentation builds one. Nothing here knows of the kit.
import { Agent, setTracingDisabled, tool } from "@openai/agents";
import { z } from "zod";

// The SDK would otherwise send each run to OpenAI.
setTracingDisabled(true);

/**
 * @param {(name: string, args: object, signal?: AbortSignal) => Promise<string>} runTool
 * @param {import("@openai/agents").Model} [model] the SDK's default if left out
 */
export function buildAgent(runTool, model) {
  const tools = ["lookup", "transfer"].map((name) =>
    tool({
      name,
      description: `Does a ${name}.`,
      parameters: z.object({ query: z.string(), id: z.number().nullish() }),
      needsApproval: name === "transfer",
      execute: (args, _context, details) => runTool(name, args, details?.signal),
    }),
  );
  return new Agent({ name: "Assistant", instructions: "Be helpful.", tools, model });
}
