import type { Lesson } from "../../lessons/schema.ts";
import { badArguments, forbidden, toolError } from "./calls.ts";
import { readingALog } from "./log.ts";
import { approveOnce, fallback, precheck } from "./modes.ts";
import { inventedName, silence } from "./names.ts";
import { realModel } from "./real-model.ts";
import { byExample, inventedValue, rule } from "./support-desk.ts";

export const SHIPPED_LESSONS: Lesson[] = [
  inventedName,
  silence,
  badArguments,
  inventedValue,
  realModel,
  rule,
  forbidden,
  byExample,
  toolError,
  readingALog,
  precheck,
  fallback,
  approveOnce,
];
