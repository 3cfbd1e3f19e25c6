"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { Check, Import } from "lucide-react";
import Link from "next/link";
import { useRef } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import type { LessonHeading } from "@/lib/contract/lessons.ts";
import { api } from "../data/api.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { useFileDrop } from "../ui/use-file-drop.ts";
import { isOwn, LESSONS_KEY, useHref, useLessons } from "./lessons.ts";
import { useProgress } from "./progress.ts";

export function LearnScreen() {
  const query = useLessons();
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-5xl flex-col gap-5 px-4 py-8 sm:px-6">
        <div>
          <h1 className="text-2xl font-semibold tracking-tight">Learn how tool calls fail, and recover</h1>
          <p className="mt-1.5 text-base text-muted">
            In each short lesson you predict, step through a run, then change something until a check passes.
            None needs a key, or touches your workspaces.
          </p>
        </div>
        {query.data ? (
          <>
            <LessonList label="Lessons" lessons={query.data.filter((lesson) => !isOwn(lesson))} />
            <OwnLessons lessons={query.data.filter(isOwn)} />
          </>
        ) : (
          <QueryFallback query={query} label="Loading the lessons" />
        )}
      </div>
    </div>
  );
}

function OwnLessons({ lessons }: { lessons: LessonHeading[] }) {
  const client = useQueryClient();
  const picker = useRef<HTMLInputElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const upload = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files) {
        if (file.size > LIMITS.requestBytes)
          throw new Error(`${file.name}: A lesson file may be at most 20 MB.`);
        await api("POST", "/api/lesson-imports", { body: await file.arrayBuffer() }).catch((error: Error) => {
          throw new Error(`${file.name}: ${error.message}`);
        });
      }
    },
    async onSettled() {
      await client.invalidateQueries({ queryKey: LESSONS_KEY });
      // A file may be dropped anywhere on the page.
      end.current?.scrollIntoView({ block: "start" });
    },
  });
  useFileDrop((files) => upload.mutate(files));
  return (
    <div ref={end} className="flex flex-col gap-3">
      <div className="mt-3 flex flex-wrap items-center gap-3">
        <div className="mr-auto">
          <h2 className="text-lg font-semibold tracking-tight">Your team's lessons</h2>
          <p className="text-muted">
            Open any{" "}
            <Link href={useHref("/runs")} className="text-accent underline">
              run
            </Link>{" "}
            and choose <b className="font-medium">Make a lesson</b>.
          </p>
        </div>
        <Button icon={Import} busy={upload.isPending} onClick={() => picker.current?.click()}>
          Import a lesson
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={({ target }) => {
            upload.mutate([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </div>
      <ErrorNotice error={upload.error} />
      {upload.isSuccess && (
        <Notice tone="ok">Imported {upload.variables.map(({ name }) => name).join(", ")}.</Notice>
      )}
      {lessons.length > 0 && <LessonList label="Your team's lessons" lessons={lessons} />}
    </div>
  );
}

function LessonList({ label, lessons }: { label: string; lessons: LessonHeading[] }) {
  return (
    <ol aria-label={label} className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {lessons.map((lesson, index) => (
        <LessonCard key={lesson.id} lesson={lesson} number={index + 1} />
      ))}
    </ol>
  );
}

function LessonCard({ lesson: { id, title, summary }, number }: { lesson: LessonHeading; number: number }) {
  const { isDone, stage } = useProgress(id).progress;
  return (
    <li className="flex">
      <Link
        href={useHref(`/learn/${id}`)}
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
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className="flex items-start justify-between gap-2 text-base font-semibold">
            {title}
            {(isDone || stage) && <Badge tone={isDone ? "ok" : "accent"}>{isDone ? "Done" : "Begun"}</Badge>}
          </span>
          <span className="line-clamp-3 text-muted">
            <InlineCode text={summary} />
          </span>
        </span>
      </Link>
    </li>
  );
}
