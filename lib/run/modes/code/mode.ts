import { chatMode } from "../chat.ts";
import type { Mode } from "../mode.ts";

export const codeMode: Mode = chatMode;
