import {
  type CaseInput,
  type Catalogs,
  type Explanation,
  type Scores,
  scoringKey,
} from "@/lib/tuning/lab/scoring.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import type { Vectors } from "@/lib/workspace/message-scores.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

type ScoringProgress = {
  /** The policies that still have to be scored, in the worker's order. */
  waiting: ResolvedPolicy[];
  /** How many cases have been scored under the first waiting policy. */
  done: number;
  isCancelled: boolean;
  error?: string;
};

const MOST_KEPT = 24;

/** Scores one list of cases in a worker, and keeps the results. Views subscribe to `results` or `progress`. */
export class ScoringClient {
  readonly id = crypto.getRandomValues(new Uint32Array(2)).join();
  results: ReadonlyMap<string, Scores> = new Map();
  progress: ScoringProgress = { waiting: [], done: 0, isCancelled: false };
  private wanted: ResolvedPolicy[] = [];
  private worker: Worker | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly questions = new Map<number, (explanation: Explanation) => void>();
  private asked = 0;

  constructor(
    private readonly cases: LabelledCase[],
    private readonly catalogs: Catalogs,
  ) {}

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Asks for the scores under these policies, the most urgent first. It also resumes after a cancel. */
  requestScores(policies = this.wanted): void {
    this.wanted = [...new Map(policies.map((policy) => [scoringKey(policy), policy])).values()];
    const waiting = this.missing();
    this.send({ type: "score", policies: waiting });
    this.report({ waiting, done: 0, isCancelled: false });
  }

  cancel(): void {
    this.send({ type: "score", policies: [] });
    this.report({ ...this.progress, isCancelled: true });
  }

  explain(probe: CaseInput, policy: ResolvedPolicy, vectors?: Vectors): Promise<Explanation> {
    const id = this.asked++;
    this.send({ type: "explain", id, probe, policy, vectors });
    return new Promise((resolve) => this.questions.set(id, resolve));
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private missing(): ResolvedPolicy[] {
    return this.wanted.filter((policy) => !this.results.has(scoringKey(policy)));
  }

  private send(message: ToWorker): void {
    if (!this.worker) {
      this.worker = new Worker(new URL("./scoring.worker.ts", import.meta.url));
      this.worker.onmessage = ({ data }) => this.receive(data);
      this.worker.onerror = ({ message }) => {
        this.stop();
        this.report({
          ...this.progress,
          isCancelled: true,
          error: message || "The scoring worker could not be started.",
        });
      };
      this.send({ type: "load", cases: this.cases, catalogs: this.catalogs });
    }
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (message.type === "explained") {
      this.questions.get(message.id)?.(message.explanation);
      this.questions.delete(message.id);
    } else if (message.type === "progress") {
      this.report({ ...this.progress, done: message.done });
    } else {
      const inUse = new Set(this.wanted.map(scoringKey));
      const kept = [...this.results].filter(
        ([key], index) => inUse.has(key) || index > this.results.size - MOST_KEPT,
      );
      this.results = new Map([...kept, [message.key, message.scores]]);
      this.report({ ...this.progress, waiting: this.missing(), done: 0 });
    }
  }

  private report(progress: ScoringProgress): void {
    this.progress = progress;
    for (const listener of this.listeners) listener();
  }
}
