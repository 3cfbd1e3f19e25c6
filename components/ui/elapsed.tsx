import { useEffect, useState } from "react";
import { formatSeconds } from "./format.ts";

/** The time passed since a moment, once that is a second. */
export function Elapsed({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return (
    now - since >= 1000 && (
      <span role="timer" className="shrink-0 font-mono text-2xs text-muted">
        {formatSeconds(now - since)}
      </span>
    )
  );
}
