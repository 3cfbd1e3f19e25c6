import { useEffect, useRef } from "react";

const SCROLL_SLACK_PX = 4;

/**
 * Keeps the latest run in view as it grows, until the user scrolls or clicks. A run that has ended is shown
 * from its start, since its rejection matters more than its answer; one that waits, at its question.
 */
export function useFollowLatest(runId: string | undefined, isWaiting: boolean) {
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
      element.scrollTop = isWaiting ? element.scrollHeight : start;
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
  }, [runId, isWaiting]);

  return scroller;
}
