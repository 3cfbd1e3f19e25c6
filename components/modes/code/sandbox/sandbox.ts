import { stringifyExact } from "@/lib/base/json/exact.ts";
import { clip } from "@/lib/base/text.ts";
import type { Output, Report } from "@/lib/modes/code/events.ts";
import type { ToolRequest } from "@/lib/modes/code/messages.ts";
import { CODE_LIMITS, type FindingCode } from "@/lib/modes/code/vocabulary.ts";
import { formatDuration } from "../../../ui/format.ts";
import { type ToolAnswer, workerMessageSchema } from "./messages.ts";

const START_LIMIT_MS = 120_000;

type Job = {
  code: string;
  timeLimitMs: number;
  onStart(): void;
  onOutput(output: Output): void;
  onCall(request: ToolRequest, index: number): Promise<ToolAnswer>;
};

const failure = (code: FindingCode, message: string): Report => ({ findings: [{ code, message }] });

/** One worker, for one attempt. Python starts as soon as this is made, while the model is still writing. */
export class Sandbox {
  private readonly worker = new Worker("/py/worker.js", { type: "module" });
  /** Resolves to the reason, if Python did not start. */
  private readonly started: Promise<string | undefined>;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(files: Record<string, string>) {
    this.started = new Promise((resolve) => {
      // The worker has no code yet, so its first message can only say that it is ready.
      this.worker.onmessage = () => resolve(undefined);
      this.worker.onerror = (event) => {
        event.preventDefault();
        resolve(event.message || "the worker could not be loaded");
      };
      this.timer = setTimeout(resolve, START_LIMIT_MS, `it took over ${formatDuration(START_LIMIT_MS)}`);
    });
    this.worker.postMessage({ files });
  }

  /** Rejects only when `onCall` does. */
  async run(job: Job): Promise<Report> {
    const problem = await this.started;
    clearTimeout(this.timer);
    if (problem) {
      const remedy = "Check the connection, and use a current browser with WebAssembly.";
      return failure("unavailable", `Python did not start (${clip(problem, 300)}). ${remedy}`);
    }
    job.onStart();
    return this.supervise(job).finally(() => this.close());
  }

  close(): void {
    clearTimeout(this.timer);
    this.worker.onmessage = null;
    this.worker.terminate();
  }

  private supervise({ code, timeLimitMs, onOutput, onCall }: Job): Promise<Report> {
    return new Promise((resolve, reject) => {
      let leftMs = timeLimitMs;
      let resumedAt = 0;
      let printed = 0;
      let calls = 0;
      let answering: Promise<void> | undefined;
      let isOver = false;

      // A call that is under way is seen to its end first, since the server takes one thing at a time.
      const end = (report: Report): void => {
        isOver = true;
        this.close();
        Promise.resolve(answering).then(() => resolve(report));
      };
      const crash = (why: string): void => end(failure("crash", why));
      const handOver = (message: unknown): void => {
        const overdue = `The code was stopped after ${formatDuration(timeLimitMs)}.`;
        resumedAt = performance.now();
        this.timer = setTimeout(end, leftMs, failure("timeout", overdue));
        this.worker.postMessage(message);
      };
      const call = (request: ToolRequest): void => {
        clearTimeout(this.timer);
        leftMs -= performance.now() - resumedAt;
        answering = onCall(request, calls++).then((answer) => {
          answering = undefined;
          if (!isOver) handOver(stringifyExact(answer));
        }, reject);
      };

      this.worker.onerror = (event) => {
        event.preventDefault();
        crash(`Python crashed: ${clip(event.message ?? "", 300)}`);
      };
      this.worker.onmessage = ({ data }) => {
        const message = workerMessageSchema.safeParse(data).data;
        if (!message) crash("The worker sent something that is no valid tool request, output or result.");
        else if (message.type === "result") end({ findings: message.findings, result: message.result });
        else if (message.type === "output") {
          printed += message.text.length;
          if (printed > 2 * CODE_LIMITS.output) crash("The worker wrote past the output limit.");
          else onOutput({ stream: message.stream, text: message.text });
        } else if (answering) crash("The code made a tool call while another was under way.");
        else if (calls < CODE_LIMITS.calls) call({ name: message.name, arguments: message.arguments });
        else end(failure("call-limit", `One attempt may make at most ${CODE_LIMITS.calls} tool calls.`));
      };
      handOver({ code, limits: CODE_LIMITS });
    });
  }
}
