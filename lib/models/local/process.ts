import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Queues } from "../../base/queues.ts";
import type { Completion, Launch, Report } from "./worker.ts";

export type Activity = { phase: "loading" | "writing" } | { phase: "reading"; share: number };
export type Ending = Extract<Report, { type: "end" }>;
export type Listening = { signal: AbortSignal; onText(text: string): void };

/** The process stays for the next request this long, and then gives its memory back. */
const IDLE_MS = 10 * 60_000;

// The bin makes the services, so this is never a route's bundled copy, whose path would be the build's.
const HERE = fileURLToPath(import.meta.url);
const WORKER_FILE = join(HERE, "..", HERE.endsWith(".ts") ? "worker-from-source.mjs" : "worker.js");

/** The process that holds a model. It holds one at a time, and requests take turns. */
export class ModelProcess {
  /** What it is doing, while it has a request. */
  activity: Activity | undefined;
  private readonly turns = new Queues();
  private loaded: { child: ChildProcess; weights: string } | undefined;
  private idle: NodeJS.Timeout | undefined;

  /** After an abort it settles once the process has finished its batch or token, and keeps what it has read. */
  complete(launch: Launch, request: Completion, listening: Listening): Promise<Ending> {
    return this.turns.add("", async () => {
      listening.signal.throwIfAborted();
      clearTimeout(this.idle);
      try {
        return await this.ask(this.childFor(launch), request, listening);
      } catch (error) {
        // A model that did not load would hold its failure, and perhaps its memory.
        if (this.activity?.phase === "loading") this.unload();
        throw error;
      } finally {
        this.activity = undefined;
        this.idle = setTimeout(() => this.unload(), IDLE_MS).unref();
      }
    });
  }

  /** Given a file, only if that is the one that it holds. */
  unload(weights = this.loaded?.weights): void {
    if (weights !== this.loaded?.weights) return;
    this.loaded?.child.kill("SIGKILL");
    this.loaded = undefined;
  }

  private childFor(launch: Launch): ChildProcess {
    if (this.loaded?.weights === launch.weights && this.loaded.child.connected) return this.loaded.child;
    this.unload();
    const child = fork(WORKER_FILE, [JSON.stringify(launch)], { execArgv: [] });
    // Its death is reported by `exit`, to the request that meets it.
    child.on("error", () => undefined);
    this.loaded = { child, weights: launch.weights };
    this.activity = { phase: "loading" };
    return child;
  }

  private ask(child: ChildProcess, request: Completion, { signal, onText }: Listening): Promise<Ending> {
    const stop = () => child.send("stop");
    return new Promise<Ending>((resolve, reject) => {
      child.on("message", (report: Report) => {
        if (report.type === "end") resolve(report);
        else if (report.type === "failed") reject(new Error(report.message));
        else if (report.type === "reading") this.activity = { phase: "reading", share: report.share };
        else {
          this.activity = { phase: "writing" };
          onText(report.text);
        }
      });
      child.once("exit", (code, killer) => {
        reject(new Error(`Its process ended (${killer ?? code}). The machine may have too little memory.`));
      });
      signal.addEventListener("abort", stop);
      child.send(request);
    }).finally(() => {
      signal.removeEventListener("abort", stop);
      child.removeAllListeners("message").removeAllListeners("exit");
    });
  }
}
