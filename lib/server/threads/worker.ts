import { parentPort } from "node:worker_threads";
import type { ErrorCode } from "../../contract/errors.ts";
import { isApiError } from "../errors.ts";
import { JOBS, type Jobs } from "./jobs.ts";

export type JobRequest = { job: keyof Jobs; input: unknown[] };
export type JobReply = { result?: unknown; refusal?: { code: ErrorCode; message: string } };

// An error that is no refusal ends the thread, and so reaches the pool.
parentPort?.on("message", async ({ job, input }: JobRequest) => {
  const reply = (message: JobReply) => parentPort?.postMessage(message);
  try {
    reply({ result: await Reflect.apply(JOBS[job], undefined, input) });
  } catch (error) {
    if (!isApiError(error)) throw error;
    reply({ refusal: { code: error.code, message: error.message } });
  }
});
