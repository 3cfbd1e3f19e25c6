import { BATCHES } from "./batches.ts";
import { CHECK_OPERATIONS } from "./checks.ts";
import { CODE } from "./code.ts";
import { INSIGHTS } from "./insights.ts";
import { INTENTS } from "./intents.ts";
import { LESSONS } from "./lessons.ts";
import { MISSIONS } from "./missions.ts";
import type { Operation, Operations } from "./operation.ts";
import { OTLP } from "./otlp.ts";
import { PROXY } from "./proxy.ts";
import { RUNS } from "./runs.ts";
import { SERVER } from "./server.ts";
import { TUNING } from "./tuning.ts";
import { WORKSPACES } from "./workspaces.ts";

/** The whole API, by tag. */
export const GROUPS = {
  Checks: CHECK_OPERATIONS,
  Workspaces: WORKSPACES,
  Intents: INTENTS,
  Runs: RUNS,
  Insights: INSIGHTS,
  OpenTelemetry: OTLP,
  Proxy: PROXY,
  Tuning: TUNING,
  Batches: BATCHES,
  Lessons: LESSONS,
  Missions: MISSIONS,
  "Code mode": CODE,
  Server: SERVER,
} satisfies Record<string, Operations>;

type ValuesOf<Group> = Group extends unknown ? Group[keyof Group] : never;

/** The union of all operations, each with its literal method and path. The pages' client is typed from it. */
export type AnyOperation = ValuesOf<ValuesOf<typeof GROUPS>>;

export const OPERATIONS: Operation[] = Object.values<Operations>(GROUPS).flatMap((group) =>
  Object.values(group),
);

/** The methods of the route at a path. There are none if no route has it. */
export function operationsAt(path: string): Operation[] {
  const given = path.split("/");
  return OPERATIONS.filter((operation) => {
    const wanted = operation.path.split("/");
    return (
      wanted.length === given.length &&
      wanted.every((segment, place) =>
        segment.startsWith("{") ? given[place] !== "" : segment === given[place],
      )
    );
  });
}
