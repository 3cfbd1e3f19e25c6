import { answerTo, successOf } from "@/lib/events/attempts.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import { modeEventsOf } from "@/lib/events/timeline.ts";
import { codeAttemptOf } from "@/lib/modes/code/attempt.ts";
import type { Output } from "@/lib/modes/code/events.ts";
import type { PageMessage } from "@/lib/modes/code/messages.ts";
import { DEFAULT_TIME_LIMIT_MS } from "@/lib/modes/code/vocabulary.ts";
import { api, hasCode } from "../../../data/api.ts";
import { typedKeyFor } from "../../../data/model-choice.ts";
import { RunPoller } from "./run-poller.ts";
import { Sandbox } from "./sandbox.ts";

export type Phase = "starting" | "running";

/** Runs a run's code in this tab, attempt after attempt, until it ends or another tab has taken it. */
export async function runCode(id: string, onPhase: (phase: Phase) => void): Promise<void> {
  const run = new RunPoller(id);
  let sandbox: Sandbox | undefined;

  async function runAttempts(): Promise<void> {
    const { files } = await run.retrying((signal) =>
      api("GET", "/api/runs/{id}/code/tree", { params: { id }, signal }),
    );
    for (let done = 0; ; ) {
      await run.until(({ steps }) => steps.length > done);
      onPhase("starting");
      sandbox = new Sandbox(files);
      const request = await run.until((timeline) => {
        const latest = modeEventsOf(timeline, "code-requested").at(-1);
        return run.isOurTurn && latest && latest.step > done && latest;
      });
      if (!(await runAttempt(run, request, sandbox, () => onPhase("running")))) return;
      done = request.step;
    }
  }

  try {
    await Promise.race([run.follow(), runAttempts()]);
  } finally {
    run.leave();
    sandbox?.close();
  }
}

/** Returns false if another tab claimed the attempt first. */
async function runAttempt(
  run: RunPoller,
  { step, code }: EventOf<"code-requested">,
  sandbox: Sandbox,
  onStart: () => void,
): Promise<boolean> {
  // `randomUUID` is missing from a shared server's page when that is not on HTTPS.
  const claim = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const unsent = new Map<Output["stream"], string>();
  const takeOutput = (): Output[] => {
    const output = [...unsent].map(([stream, text]) => ({ stream, text }));
    unsent.clear();
    return output;
  };
  // `not-waiting` means a repeated or late message. Either way, the run's events say what happened.
  const send = (body: PageMessage) =>
    run
      .retrying((signal) =>
        api("POST", "/api/runs/{id}/steps/{step}/code", { params: { id: run.id, step }, body, signal }),
      )
      .catch((error: unknown) => {
        if (!hasCode(error, "not-waiting")) throw error;
      });

  await send({ type: "claim", claim });
  const claimed = await run.until((timeline) => codeAttemptOf(timeline, step).claimed);
  if (claimed.claim !== claim) return false;
  await run.until(() => run.isOurTurn);

  const { start } = run.timeline;
  const report = await sandbox.run({
    code,
    timeLimitMs: start?.options?.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS,
    onStart,
    onOutput: ({ stream, text }) => unsent.set(stream, (unsent.get(stream) ?? "") + text),
    async onCall(call, index) {
      await send({ type: "call", claim, index, call, output: takeOutput() });
      const attempt = await run.until(({ steps }) => run.isOurTurn && steps[step - 1]?.attempts[index]);
      const success = successOf(attempt);
      return success ? { result: success.result ?? null } : { error: answerTo(attempt)?.text ?? "" };
    },
  });
  await send({
    type: "result",
    claim,
    report,
    output: takeOutput(),
    apiKey: start && typedKeyFor(start.model),
  });
  return true;
}
