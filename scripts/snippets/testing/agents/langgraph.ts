import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

const tools = [tool((input) => run(TOOL.name, input), { ...TOOL, schema: SCHEMA })];
const graph = new StateGraph(MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({ messages: [await model.bindTools(tools).invoke(messages)] }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "agent")
  .addConditionalEdges("agent", toolsCondition)
  .addEdge("tools", "agent")
  .compile();
console.log((await graph.invoke({ messages: [{ role: "user", content: PROMPT }] })).messages.at(-1)?.text);
