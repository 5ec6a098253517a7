// A LangGraph agent as its documentation builds one. Nothing here knows of the kit.
import { MemorySaver, interrupt } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";

const schema = z.object({ query: z.string(), id: z.number().optional() });

/**
 * @param {Parameters<typeof createAgent>[0]["model"]} model
 * @param {(name: string, args: object, signal?: AbortSignal) => Promise<string>} runTool
 */
export function buildAgent(model, runTool) {
  const checkpointer = new MemorySaver();
  const tools = [
    ...["lookup", "transfer"].map((name) =>
      tool((args, config) => runTool(name, args, config.signal), { name, description: `Does a ${name}.`, schema }),
    ),
    tool(({ question }) => String(interrupt(question)), {
      name: "ask_user",
      description: "Asks the person.",
      schema: z.object({ question: z.string() }),
    }),
  ];
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { transfer: true } })];
  return { agent: createAgent({ model, tools, middleware, checkpointer }), checkpointer };
}
