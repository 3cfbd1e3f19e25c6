import { useQuery } from "@tanstack/react-query";
import type { LessonHeading } from "@/lib/contract/lessons.ts";
import type { RunEvent } from "@/lib/events/schema.ts";
import type { Check, Recording } from "@/lib/lessons/schema.ts";
import { api } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";

export const LESSONS_KEY = ["lessons"];

export function useLessons() {
  return useQuery({ queryKey: LESSONS_KEY, queryFn: async () => (await api("GET", "/api/lessons")).lessons });
}

export const fetchLesson = (id: string) => api("GET", "/api/lessons/{id}", { params: { id } });

export function useLesson(id: string) {
  return useQuery({ queryKey: [...LESSONS_KEY, id], queryFn: () => fetchLesson(id) });
}

/** Whether the team made it. */
export const isOwn = ({ revision }: LessonHeading): boolean => revision !== undefined;

export const runsCode = (check: Check | undefined): boolean =>
  check !== undefined && "prompt" in check && check.mode === "code";

export function eventsOf({ events }: Recording): RunEvent[] {
  return events.map((event, index) => ({ ...event, seq: index + 1 }));
}

/** A lesson belongs to no workspace, but the top bar keeps the one that was open. */
export const useHref = (path: string): string => hrefIn(useUrlState("w"), path);
