"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import { api } from "../../data/api.ts";
import { Notice } from "../../ui/notice.tsx";
import { QueryFallback } from "../../ui/query-fallback.tsx";
import { useLesson } from "../lessons.ts";
import { firstDraft } from "./draft.ts";
import { LessonEditor } from "./lesson-editor.tsx";

export function NewLessonScreen() {
  const { id } = useParams<{ id: string }>();
  const query = useQuery({
    queryKey: ["lesson-material", id],
    queryFn: () => api("GET", "/api/runs/{id}/lesson", { params: { id } }),
  });
  if (!query.data) return <QueryFallback query={query} label="Loading the run" />;
  return <LessonEditor from={`/runs/${id}`} material={query.data} saved={firstDraft(query.data)} />;
}

export function EditLessonScreen() {
  const query = useLesson(useParams<{ id: string }>().id);
  if (!query.data) return <QueryFallback query={query} label="Loading the lesson" />;
  const { id, revision, workspace, recording, checks, ...written } = query.data;
  if (!revision || !recording) return <Notice className="m-4">A lesson that ships cannot be edited.</Notice>;
  const saved = { ...written, revision, checks: checks.filter((check) => "callId" in check) };
  return <LessonEditor id={id} from={`/learn/${id}`} material={{ workspace, recording }} saved={saved} />;
}
