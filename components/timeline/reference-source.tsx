import { useLayoutEffect, useMemo, useRef } from "react";
import { speakerOf } from "@/lib/events/findings.ts";
import { isTranscript } from "@/lib/events/origin.ts";
import type { KnownValue } from "@/lib/validator/schema.ts";
import { useModelRequest } from "../data/runs.ts";
import { MarkedText, placeOf } from "./marked-text.tsx";
import type { CallSite } from "./row-props.ts";
import { messageInRequest, messageInRun } from "./source-message.ts";

/** Who gave a reference, and their message with the value highlighted. Without the whole message, the verdict's excerpt. */
export default function ReferenceSource({ reference, site }: { reference: KnownValue; site?: CallSite }) {
  const { value, source } = reference;
  const whole = useWholeMessage(source, site);
  const text = whole ?? source?.excerpt ?? "";
  const at = useMemo(() => placeOf(value, text), [value, text]);

  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const mark = at >= 0 && box.current?.querySelector("mark");
    if (mark) box.current?.scrollTo({ top: mark.offsetTop - box.current.clientHeight / 2 });
  }, [at]);

  return (
    <section aria-label={`Source of ${value}`} className="flex min-w-0 flex-col gap-1">
      <p className="text-xs wrap-anywhere text-muted">
        From <strong className="font-semibold text-ink">{speakerOf(reference)}</strong>
        {source && at < 0 && ", where it is written another way"}
      </p>
      {source && (
        <pre
          ref={box}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className="relative max-h-48 overflow-y-auto rounded-lg border bg-sunken px-3 py-2 text-xs leading-[1.125rem] whitespace-pre-wrap wrap-anywhere"
        >
          <MarkedText text={text} value={value} at={at} />
        </pre>
      )}
    </section>
  );
}

function useWholeMessage(source: KnownValue["source"], site: CallSite | undefined): string | undefined {
  const { run, step = 0 } = site ?? {};
  const timeline = run?.timeline;
  const own = useMemo(
    () => source && timeline && messageInRun(source, timeline, step),
    [source, timeline, step],
  );
  const hasRequest = run?.id !== undefined && !isTranscript(timeline?.start?.model);
  const { data: request } = useModelRequest(run?.id ?? "", step, Boolean(source && !own && hasRequest));
  return useMemo(
    () => own ?? (source && request && messageInRequest(source, request.messages)),
    [own, source, request],
  );
}
