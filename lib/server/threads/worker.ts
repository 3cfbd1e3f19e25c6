import { parentPort } from "node:worker_threads";
import type { ErrorCode } from "../../contract/errors.ts";
import { isApiError } from "../errors.ts";
import { JOBS, type Jobs } from "./jobs.ts";

/** `callbacks` has the places of the inputs that are functions, which stay on the server's thread. */
export type JobRequest = { job: keyof Jobs; input: unknown[]; callbacks: number[] };
export type JobReply = { result?: unknown; refusal?: { code: ErrorCode; message: string } };
export type CallbackRequest = { ticket: number; place: number; input: unknown[] };
export type CallbackReply = { ticket: number; result: unknown };

const unanswered = new Map<number, (result: unknown) => void>();
let tickets = 0;

const send = (message: JobReply | CallbackRequest) => parentPort?.postMessage(message);

const callbackAt =
  (place: number) =>
  (...input: unknown[]) =>
    new Promise((answer) => {
      unanswered.set(++tickets, answer);
      send({ ticket: tickets, place, input });
    });

// An error that is no refusal ends the thread, and so reaches the pool.
parentPort?.on("message", async (message: JobRequest | CallbackReply) => {
  if ("ticket" in message) {
    unanswered.get(message.ticket)?.(message.result);
    unanswered.delete(message.ticket);
    return;
  }
  const { job, input, callbacks } = message;
  for (const place of callbacks) input[place] = callbackAt(place);
  try {
    send({ result: await Reflect.apply(JOBS[job], undefined, input) });
  } catch (error) {
    if (!isApiError(error)) throw error;
    send({ refusal: { code: error.code, message: error.message } });
  }
});
