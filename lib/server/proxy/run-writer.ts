import { type ChildProcess, fork } from "node:child_process";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Location } from "../../store/open.ts";
import { type RecordedRun, saveRecorded } from "../../store/recorded-runs.ts";
import type { Database } from "../../store/tables.ts";
import type { Saved } from "./writer-process.ts";

/** A proxy is busy when this many runs have gathered. With fewer, a write falls between two requests. */
export const BUSY_RUNS = 5;
const IDLE_MS = 30_000;

const HERE = fileURLToPath(import.meta.url);

/**
 * Stores proxied runs, one batch at a time. That is most of what a request costs, so a busy proxy leaves it to a
 * process of its own.
 */
export class RunWriter {
  private child: ChildProcess | undefined;
  private isReady = false;
  private onReply: ((saved?: Saved) => void) | undefined;
  private readonly idle = setTimeout(() => this.onReply || this.close(), IDLE_MS).unref();

  constructor(
    private readonly db: Database,
    private readonly location: Location,
  ) {}

  async save(runs: RecordedRun[]): Promise<Saved> {
    if (runs.length >= BUSY_RUNS) {
      this.child ??= this.start();
      this.idle.refresh();
    }
    // If the process fails or dies, writing again is safe, and gives the error here.
    return (this.isReady && (await this.ask(runs))) || saveRecorded(this.db, runs);
  }

  close(): void {
    this.isReady = false;
    this.child?.kill("SIGKILL");
  }

  private ask(runs: RecordedRun[]): Promise<Saved | undefined> {
    return new Promise<Saved | undefined>((resolve) => {
      this.onReply = resolve;
      this.child?.send(runs);
    }).finally(() => (this.onReply = undefined));
  }

  private start(): ChildProcess {
    const execArgv = extname(HERE) === ".ts" ? ["--import", "tsx"] : [];
    const file = join(HERE, "..", `writer-process${extname(HERE)}`);
    const child = fork(file, { execArgv, serialization: "advanced" });
    const { dataDir, databaseUrl } = this.location;
    child.send({ dataDir, databaseUrl });
    child.on("message", (reply: Saved | "ready" | "failed") => {
      if (reply === "ready") this.isReady = !child.killed;
      else this.onReply?.(reply === "failed" ? undefined : reply);
    });
    const forget = () => {
      if (this.child !== child) return;
      [this.child, this.isReady] = [undefined, false];
      this.onReply?.();
    };
    return child.on("error", forget).on("exit", forget);
  }
}
