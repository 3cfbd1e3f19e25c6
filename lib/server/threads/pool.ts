import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";
import { ApiError } from "../errors.ts";
import type { Jobs } from "./jobs.ts";
import type { CallbackReply, CallbackRequest, JobReply, JobRequest } from "./worker.ts";

const POOL_LIMITS = {
  threads: 2,
  /** Each waiting job holds its upload in memory. */
  waiting: 16,
  /** Node lets `--max-old-space-size` override this. */
  heapMb: Math.min(1024, Math.floor(getHeapStatistics().heap_size_limit / 2 ** 20)),
  /** How long a job may work without a word. The time in which it waits for a callback does not count. */
  jobMs: 120_000,
  /** A thread stays for the next job this long, and then gives its memory back. */
  idleMs: 30_000,
};

// The bin opens the services, so the pool in use is never a route's bundled copy, whose path would be the build's.
const HERE = fileURLToPath(import.meta.url);
const WORKER_FILE = join(HERE, "..", HERE.endsWith(".ts") ? "worker-from-source.mjs" : "worker.js");

const tooHeavy = (need: string) =>
  new ApiError("too-large", `Reading this takes ${need}. Split it into smaller files.`);

/** Runs jobs on worker threads, a few at a time. A job that needs too much ends its thread, and not the server. */
export class ThreadPool {
  private readonly limits: typeof POOL_LIMITS;
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(limits: Partial<typeof POOL_LIMITS> = {}) {
    this.limits = { ...POOL_LIMITS, ...limits };
  }

  /** An input that is a function is called back on this thread. If it throws, the job ends with its error. */
  async run<Job extends keyof Jobs>(
    job: Job,
    ...input: Parameters<Jobs[Job]>
  ): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    if (this.running < this.limits.threads) this.running++;
    else if (this.waiting.length < this.limits.waiting)
      await new Promise<void>((go) => this.waiting.push(go));
    else throw new ApiError("busy", "The server is reading too many files. Try again in a moment.");
    try {
      const { result, refusal } = await this.ask(job, input);
      if (refusal) throw new ApiError(refusal.code, refusal.message);
      return result as Awaited<ReturnType<Jobs[Job]>>;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private async ask(job: keyof Jobs, input: unknown[]): Promise<JobReply> {
    const worker = this.take();
    try {
      const reply = await converse(worker, job, input, this.limits.jobMs);
      this.keep(worker);
      return reply;
    } catch (error) {
      await worker.terminate();
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      throw isOutOfMemory ? tooHeavy("more memory than the server allows") : error;
    }
  }

  private take(): Worker {
    for (const [worker, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(worker);
      worker.ref();
      return worker;
    }
    const resourceLimits = { maxOldGenerationSizeMb: this.limits.heapMb };
    const worker = new Worker(WORKER_FILE, { resourceLimits, execArgv: [] });
    // A thread can also fail just after its reply, and an error that nobody listens for would end the process.
    return worker.on("error", () => this.idle.delete(worker));
  }

  private keep(worker: Worker): void {
    const end = () => this.idle.delete(worker) && worker.terminate();
    this.idle.set(worker, setTimeout(end, this.limits.idleMs).unref());
    worker.unref();
  }
}

/** Gives a thread its job, and answers its callbacks until it replies. */
function converse(worker: Worker, job: keyof Jobs, input: unknown[], jobMs: number): Promise<JobReply> {
  let answering = 0;
  let finish = (): void => {};
  return new Promise<JobReply>((resolve, reject) => {
    const timer = setTimeout(
      () => answering === 0 && reject(tooHeavy(`over ${jobMs / 1000} seconds`)),
      jobMs,
    );
    async function answer({ ticket, place, input: given }: CallbackRequest): Promise<void> {
      answering++;
      const result = await Reflect.apply(input[place] as () => unknown, undefined, given);
      answering--;
      timer.refresh();
      worker.postMessage({ ticket, result } satisfies CallbackReply);
    }
    const hear = (message: JobReply | CallbackRequest) =>
      "ticket" in message ? answer(message).catch(reject) : resolve(message);
    worker.on("message", hear).on("error", reject);
    finish = () => {
      clearTimeout(timer);
      worker.off("message", hear).off("error", reject);
    };
    const callbacks = input.flatMap((each, place) => (typeof each === "function" ? place : []));
    const data = input.map((each, place) => (callbacks.includes(place) ? undefined : each));
    worker.postMessage({ job, input: data, callbacks } satisfies JobRequest);
  }).finally(() => finish());
}

// They have nothing to close: an idle thread holds no process open.
export const threadPool = new ThreadPool();
export const importPool = new ThreadPool();
