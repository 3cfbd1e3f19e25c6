import clsx from "clsx";
import { formatCount } from "@/lib/base/text.ts";

const TONES = { neutral: "text-muted", warn: "text-warn", bad: "text-bad" };

/** How many things a view holds, after its name. */
export function Count({ of, tone = "neutral" }: { of: number; tone?: keyof typeof TONES }) {
  return <span className={clsx("ml-0.5 font-mono text-2xs", TONES[tone])}>{formatCount(of)}</span>;
}
