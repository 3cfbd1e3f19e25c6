import { useEffect, useRef } from "react";
import type { Timeline } from "@/lib/events/timeline.ts";

const SCROLL_SLACK_PX = 4;

/**
 * Keeps the latest run in view as it grows, until the user scrolls or clicks. A simulated run is over at once, and is
 * shown from its start, since its rejection matters more than its answer. One that waits, or whose model is real and
 * may take minutes, is shown at its end.
 */
export function useFollowLatest(runId: string | undefined, timeline: Timeline | undefined) {
  const isAtEnd =
    timeline?.status === "waiting" || (timeline?.start?.model.provider ?? "simulated") !== "simulated";
  const scroller = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = scroller.current;
    const content = element?.firstElementChild;
    if (!element || !content) return undefined;
    if (!runId) {
      element.scrollTop = 0;
      return undefined;
    }

    const observer = new ResizeObserver(() => {
      const latest = content.lastElementChild;
      const start = latest instanceof HTMLElement ? latest.offsetTop + SCROLL_SLACK_PX : 0;
      element.scrollTop = isAtEnd ? element.scrollHeight : start;
    });
    observer.observe(content);
    const stopped = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      element.addEventListener(type, () => observer.disconnect(), { passive: true, signal: stopped.signal });
    }
    return () => {
      observer.disconnect();
      stopped.abort();
    };
  }, [runId, isAtEnd]);

  return scroller;
}
