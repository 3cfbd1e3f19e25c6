import { Agent, run as runAgent, tool } from "@openai/agents";
import * as z from "zod";
import { PROMPT, run, TOOL } from "./shop.js";

const parameters = z.object({ order_id: z.string() });
const tools = [tool({ ...TOOL, parameters, execute: (input) => run(TOOL.name, input) })];
console.log((await runAgent(new Agent({ name: "Shop", tools }), PROMPT)).finalOutput);
