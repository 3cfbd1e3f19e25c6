import clsx from "clsx";
import {
  Check,
  CircleDashed,
  CircleHelp,
  CircleSlash,
  LoaderCircle,
  Minus,
  ShieldQuestion,
  Square,
  TriangleAlert,
  X,
} from "lucide-react";
import { TONES } from "./badge.tsx";

const LOOKS = {
  passed: { icon: Check, classes: TONES.ok },
  warned: { icon: TriangleAlert, classes: TONES.warn },
  failed: { icon: X, classes: "bg-bad text-surface" },
  open: { icon: LoaderCircle, classes: `${TONES.accent} motion-safe:[&>svg]:animate-spin` },
  stopped: { icon: Square, classes: TONES.neutral },
  "not reached": { icon: Minus, classes: TONES.neutral },
  "nothing to check": { icon: CircleDashed, classes: TONES.neutral },
  "not recorded": { icon: CircleHelp, classes: TONES.neutral },
  "could not check": { icon: TriangleAlert, classes: TONES.warn },
  "asks for approval": { icon: ShieldQuestion, classes: TONES.accent },
  off: { icon: CircleSlash, classes: `${TONES.neutral} line-through` },
};

type CheckState = keyof typeof LOOKS;

type StripProps = {
  checks: (readonly [name: string, state: CheckState])[];
  /** What each check is, such as `gate`. Only screen readers get it, after the name. */
  kind?: string;
};

/** Checks that come one after another, and how far something got through them. */
export function Strip({ checks, kind }: StripProps) {
  const suffix = kind ? ` ${kind}` : "";
  return (
    // On a phone or in a narrow panel, more than four checks stand in rows of three.
    <span className="inline-flex w-fit max-w-full shrink-0 grid-cols-[repeat(3,auto)] flex-wrap gap-px overflow-hidden rounded font-sans text-2xs font-medium max-sm:has-[>:nth-child(5)]:inline-grid @max-sm:has-[>:nth-child(5)]:inline-grid">
      {checks.map(([name, state]) => {
        const { icon: Icon, classes } = LOOKS[state];
        return (
          <span
            key={name}
            title={`${name}${suffix}: ${state}`}
            className={clsx("relative flex h-5 grow items-center gap-0.5 pr-1.5 pl-1", classes)}
          >
            <Icon aria-hidden className="size-3" />
            {name}
            <span className="sr-only">{`${suffix}: ${state}. `}</span>
          </span>
        );
      })}
    </span>
  );
}
