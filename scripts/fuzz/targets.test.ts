import fc from "fast-check";
import { test } from "vitest";
import { ARGUMENTS } from "./arguments.ts";
import { IMPORTERS } from "./importers.ts";
import { LEAKS } from "./leaks.ts";
import { STREAMS } from "./streams.ts";

// Growth depends on the clock, and one comparison on Python, so those are left to `npm run fuzz`.
test.each(Object.entries({ ...ARGUMENTS, ...LEAKS, ...STREAMS, ...IMPORTERS }))("%s", (_, property) =>
  fc.assert(property, { seed: 1, numRuns: 100 }),
);
