import type { ModeName } from "../events/vocabulary.ts";
import type { Mode } from "../run/mode.ts";
import { chatMode } from "./chat/mode.ts";
import { codeMode } from "./code/mode.ts";
import { missionMode } from "./mission/mode.ts";
import { workflowMode } from "./workflow/mode.ts";

export const MODE_LOOPS: Record<ModeName, Mode> = {
  chat: chatMode,
  workflow: workflowMode,
  mission: missionMode,
  code: codeMode,
};
