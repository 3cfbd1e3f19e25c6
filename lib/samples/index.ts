import { assistant } from "./assistant.ts";
import { CODE_SAMPLES } from "./code.ts";
import { codingAgent } from "./coding-agent.ts";
import type { Sample } from "./define.ts";
import { MISSION_SAMPLES } from "./missions.ts";
import { supportDesk } from "./support-desk.ts";
import { WORKFLOW_SAMPLES } from "./workflows.ts";

/** The workspaces that a new installation starts with. The first one opens. */
export const SAMPLES: Sample[] = [
  { id: "coding-agent", workspace: codingAgent },
  { id: "assistant", workspace: assistant },
  { id: "support-desk", workspace: supportDesk },
  ...WORKFLOW_SAMPLES,
  ...MISSION_SAMPLES,
  ...CODE_SAMPLES,
];
