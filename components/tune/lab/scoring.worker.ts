import { CaseScorer, emptyScores, type Scores, scoringKey } from "@/lib/tuning/lab/scoring.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

/** After this long, the worker looks at its messages again, so that it can be cancelled or asked. */
const SLICE_MS = 25;

type Job = { key: string; policy: ResolvedPolicy; scores: Scores; done: number };

let cases: LabelledCase[] = [];
let scorer: CaseScorer;
let queue: Job[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

const send = (message: FromWorker): void => postMessage(message);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "load") {
    cases = data.cases;
    scorer = new CaseScorer(data.catalogs);
  } else if (data.type === "explain") {
    send({
      type: "explained",
      id: data.id,
      explanation: scorer.explain(data.probe, data.policy, data.vectors),
    });
  } else {
    queue = data.policies.map((policy) => {
      const key = scoringKey(policy);
      return (
        queue.find((job) => job.key === key) ?? { key, policy, scores: emptyScores(cases.length), done: 0 }
      );
    });
    clearTimeout(timer);
    work();
  }
});

function work(): void {
  const [job] = queue;
  if (!job) return;
  const until = performance.now() + SLICE_MS;
  for (; job.done < cases.length && performance.now() < until; job.done++) {
    scorer.score(cases[job.done] as LabelledCase, job.policy, job.scores, job.done);
  }
  if (job.done < cases.length) send({ type: "progress", done: job.done });
  else {
    queue.shift();
    send({ type: "scored", key: job.key, scores: job.scores });
  }
  timer = setTimeout(work);
}
