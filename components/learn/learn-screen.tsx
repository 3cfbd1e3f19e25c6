"use client";

import clsx from "clsx";
import { Check } from "lucide-react";
import Link from "next/link";
import { LESSONS } from "@/lib/samples/lessons/index.ts";
import type { Lesson } from "@/lib/samples/lessons/lesson.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { Badge } from "../ui/badge.tsx";
import { useProgress } from "./progress.ts";

export function LearnScreen() {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-5 px-4 py-8 sm:px-6">
        <div>
          <h1 className="text-2xl font-semibold tracking-tight">Learn how tool calls fail, and recover</h1>
          <p className="mt-1.5 text-base text-muted">
            In each short lesson you predict, step through a real run, then change something until a check
            passes. They use the simulated model, and never touch your workspaces.
          </p>
        </div>
        <ol aria-label="Lessons" className="grid gap-3 sm:grid-cols-2">
          {LESSONS.map((lesson, index) => (
            <LessonCard key={lesson.id} lesson={lesson} number={index + 1} />
          ))}
        </ol>
      </div>
    </div>
  );
}

function LessonCard({ lesson: { id, title, summary }, number }: { lesson: Lesson; number: number }) {
  const { isDone, runId } = useProgress(id).progress;
  return (
    <li className="flex">
      <Link
        href={hrefIn(useUrlState("w"), `/learn/${id}`)}
        className="flex flex-1 gap-3 rounded-xl border bg-surface p-4 hover:border-accent"
      >
        <span
          aria-hidden
          className={clsx(
            "flex size-8 shrink-0 items-center justify-center rounded-full font-mono font-semibold",
            isDone ? "bg-ok-soft text-ok" : "bg-accent-soft text-accent",
          )}
        >
          {isDone ? <Check /> : number}
        </span>
        <span className="min-w-0 flex-1">
          <span className="flex items-start justify-between gap-2 text-base font-semibold">
            {title}
            {(isDone || runId) && <Badge tone={isDone ? "ok" : "accent"}>{isDone ? "Done" : "Begun"}</Badge>}
          </span>
          <span className="text-muted">{summary}</span>
        </span>
      </Link>
    </li>
  );
}
