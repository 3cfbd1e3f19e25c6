import * as z from "zod";
import { lessonSchema, ownLessonSchema } from "../../lessons/schema.ts";
import {
  checkResultSchema,
  lessonCheckRequestSchema,
  lessonEditSchema,
  lessonHeadingSchema,
  lessonMaterialSchema,
  lessonRunRequestSchema,
  lessonTrialRequestSchema,
  lessonTrialSchema,
} from "../lessons.ts";
import { startedRunSchema } from "../replies.ts";
import type { Operations } from "./operation.ts";

export const LESSONS = {
  listLessons: {
    method: "GET",
    path: "/api/lessons",
    summary: "List the lessons that ship, and then the team's",
    reply: z.object({ lessons: z.array(lessonHeadingSchema) }),
  },
  getLesson: { method: "GET", path: "/api/lessons/{id}", summary: "Get a lesson", reply: lessonSchema },
  checkLesson: {
    method: "POST",
    path: "/api/lessons/{id}/checks",
    summary: "Try a lesson's checks under a learner's settings",
    description: "No workspace is read or changed.",
    body: lessonCheckRequestSchema,
    reply: z.object({ results: z.array(checkResultSchema) }),
  },
  startLessonRun: {
    method: "POST",
    path: "/api/lessons/{id}/runs",
    summary: "Start the run of one check",
    body: lessonRunRequestSchema,
    status: 201,
    reply: startedRunSchema,
  },
  getLessonMaterial: {
    method: "GET",
    path: "/api/runs/{id}/lesson",
    summary: "Get the recording and the settings for a lesson on a run that has ended",
    reply: lessonMaterialSchema,
    errors: ["conversation-busy"],
  },
  tryLesson: {
    method: "POST",
    path: "/api/lesson-trials",
    summary: "Judge a recording's calls at the start of a lesson and under its solution, and store nothing",
    body: lessonTrialRequestSchema,
    reply: lessonTrialSchema,
  },
  createLesson: {
    method: "POST",
    path: "/api/lessons",
    summary: "Save a lesson",
    description: "Its checks must fail at the start, and pass under its solution.",
    body: ownLessonSchema,
    status: 201,
    reply: lessonHeadingSchema,
  },
  editLesson: {
    method: "PATCH",
    path: "/api/lessons/{id}",
    summary: "Replace all of a team's lesson but its recording and workspace",
    body: lessonEditSchema,
    reply: lessonHeadingSchema,
    errors: ["edit-conflict"],
  },
  deleteLesson: {
    method: "DELETE",
    path: "/api/lessons/{id}",
    summary: "Delete a team's lesson",
    reply: lessonHeadingSchema.pick({ id: true }),
  },
  exportLesson: {
    method: "GET",
    path: "/api/lessons/{id}/export",
    summary: "Download a team's lesson as a file",
    downloads: ["application/json"],
  },
  importLesson: {
    method: "POST",
    path: "/api/lesson-imports",
    summary: "Import a lesson file",
    body: "file",
    status: 201,
    reply: lessonHeadingSchema,
  },
} as const satisfies Operations;
