import type { Workspace } from "../workspace/schema.ts";
import { assistant } from "./assistant.ts";
import { codingAgent } from "./coding-agent.ts";

/** The workspaces that a new installation starts with. The first one opens. */
export const SAMPLES: { id: string; workspace: Workspace }[] = [
  { id: "coding-agent", workspace: codingAgent },
  { id: "assistant", workspace: assistant },
];
