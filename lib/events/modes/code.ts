import * as z from "zod";
import { event, step } from "./event.ts";

export const codeOptions = {
  timeLimitMs: z.int().min(100).max(120_000).optional(),
};

export const codeEvents = [event("code-requested", { step })] as const;
