import { badArguments, forbidden, toolError } from "./calls.ts";
import type { Lesson } from "./lesson.ts";
import { approveOnce, fallback, precheck } from "./modes.ts";
import { inventedName, silence } from "./names.ts";

export const LESSONS: Lesson[] = [
  inventedName,
  silence,
  badArguments,
  forbidden,
  toolError,
  precheck,
  fallback,
  approveOnce,
];
