import { useEffect, useState } from "react";

const BEAT_MS = 2_500;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  PageUp: -1,
  ArrowRight: 1,
  PageDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Play, pause and the keys of a presenter's clicker, for a position from 0 to `last` that the caller keeps. */
export function usePlayback(position: number, last: number, onMove: (position: number) => void) {
  const [wantsPlay, setPlaying] = useState(false);
  const isPlaying = wantsPlay && position < last;

  function goTo(next: number): void {
    setPlaying(false);
    onMove(Math.min(last, Math.max(0, next)));
  }

  function toggle(): void {
    if (position === last) onMove(0);
    setPlaying(!isPlaying);
  }

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(() => onMove(position + 1), BEAT_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, position, onMove]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isIn = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        isIn("input, textarea, select, dialog, [role=menu]")
      )
        return;
      const move = MOVES[event.key];
      if (move !== undefined) goTo(position + move);
      else if (event.key === " " && !isIn("button, a, summary")) toggle();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return { isPlaying, goTo, toggle };
}
