import * as z from "zod";

export const lessonRunRequestSchema = z.object({
  check: z.int().min(0).default(0).describe("Which of the lesson's checks to run, from 0."),
  settings: z.record(z.string(), z.string().max(2_000)).default({}),
});

export type LessonRunRequest = z.infer<typeof lessonRunRequestSchema>;
