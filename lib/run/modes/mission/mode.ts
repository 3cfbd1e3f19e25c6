import { chatMode } from "../chat.ts";
import type { Mode } from "../mode.ts";

export const missionMode: Mode = chatMode;
