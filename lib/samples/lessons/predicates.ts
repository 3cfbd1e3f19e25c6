import { attemptsOf, rejectionOf, successOf } from "../../events/attempts.ts";
import type { EventOf } from "../../events/schema.ts";
import type { Timeline } from "../../events/timeline.ts";

export function ran(timeline: Timeline, tool: string): boolean {
  return attemptsOf(timeline).some((attempt) => successOf(attempt)?.name === tool);
}

export function ranOnly(timeline: Timeline, tool: string): boolean {
  return (
    ran(timeline, tool) &&
    attemptsOf(timeline).every((attempt) => (successOf(attempt)?.name ?? tool) === tool)
  );
}

export function ranNothing(timeline: Timeline): boolean {
  return attemptsOf(timeline).every(({ started }) => !started);
}

export function firstRejection(timeline: Timeline): EventOf<"call-rejected"> | undefined {
  return attemptsOf(timeline).map(rejectionOf).find(Boolean);
}
