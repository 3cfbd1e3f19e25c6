import { ArrowRight, Search } from "lucide-react";
import { clip } from "@/lib/base/text.ts";
import { correctionsBy } from "@/lib/events/corrections.ts";
import { valueScores } from "@/lib/events/findings.ts";
import type { Attempt } from "@/lib/events/timeline.ts";
import type { InventedValue } from "@/lib/validator/schema.ts";
import { Section } from "../ui/section.tsx";
import { ScoreBars } from "./score-bars.tsx";

const SHOWN_LENGTH = 200;

/** For each invented value, the known ones that come closest, or else how the real one can be had. */
export function InventedValues({
  invented,
  feedback,
}: {
  invented: readonly InventedValue[];
  feedback: string;
}) {
  return invented.map((each) => {
    const { path, parameter, value, candidates, lookup } = each;
    const scores = valueScores(each, feedback);
    return (
      <Section key={`${path} ${value}`} title="Closest known values" className="gap-1!">
        <p className="text-xs wrap-anywhere text-muted">
          Nobody gave <code className="font-semibold text-bad">{clip(value, SHOWN_LENGTH)}</code>, sent as{" "}
          <code className="text-ink">{parameter}</code>.
          {candidates.length === 0 && " No known value is like it."}
        </p>
        {candidates.length > 0 && <ScoreBars of="value" called={value} {...scores} />}
        {scores.suggested === 0 && (
          <p className="mt-1 flex gap-1.5 text-xs wrap-anywhere">
            <Search aria-hidden className="mt-px text-muted" />
            {lookup ? (
              <span>
                <code className="font-semibold">{lookup}</code> is the likeliest tool to look it up.
              </span>
            ) : (
              "No tool is likely to look it up, so the user has to give it."
            )}
          </p>
        )}
      </Section>
    );
  });
}

/** Each invented value of a rejected call, beside what its retry sent instead. */
export function Corrections({ retry, failed }: { retry: Attempt; failed: Attempt }) {
  const corrections = correctionsBy(retry, failed);
  if (corrections.length === 0) return null;
  return (
    <ul aria-label="Changed values" className="flex flex-col gap-1 font-mono text-xs">
      {corrections.map(({ path, parameter, was, now }) => (
        <li key={`${path} ${was}`} className="flex flex-wrap items-center gap-x-1.5 wrap-anywhere">
          <span className="text-muted">{parameter}</span>
          <del className="rounded-xs bg-bad-soft text-bad">{clip(was, SHOWN_LENGTH)}</del>
          <ArrowRight aria-label="became" className="size-3 text-muted" />
          {now === undefined ? (
            <span className="font-sans text-muted">left out</span>
          ) : (
            <ins className="font-semibold no-underline">{clip(now, SHOWN_LENGTH)}</ins>
          )}
        </li>
      ))}
    </ul>
  );
}
