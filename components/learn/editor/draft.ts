import { clip } from "@/lib/base/text.ts";
import type { LessonEdit, LessonMaterial } from "@/lib/contract/lessons.ts";

const QUOTED_LENGTH = 300;

/** What a teacher writes. It has the `revision` that it began from, which is 0 for a new lesson. */
export type Draft = LessonEdit;

export type FormProps = { draft: Draft; material: LessonMaterial; change(changes: Partial<Draft>): void };

export function firstDraft({ recording }: LessonMaterial): Draft {
  const prompt = recording.events.find((event) => event.type === "run-started")?.prompt ?? "";
  return {
    revision: 0,
    title: "",
    summary: "",
    situation: `The user writes: “${clip(prompt, QUOTED_LENGTH)}”`,
    question: "",
    predictions: ["", ""],
    answer: 0,
    notes: {},
    task: "",
    hint: "",
    takeaway: "",
    knobs: [],
    checks: [],
  };
}

/** The first thing that is yet to be written. */
export function gapIn({ title, question, predictions }: Draft): string | undefined {
  if (!title.trim()) return "Give the lesson a title.";
  if (!question.trim()) return "Ask a question.";
  return predictions.some((text) => !text.trim()) ? "Fill in every answer, or remove it." : undefined;
}
