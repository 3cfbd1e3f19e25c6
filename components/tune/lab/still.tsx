import { memo, type ReactNode } from "react";

type StillProps = {
  /** True only while the threshold slides. Nothing else can be used then, so an old handler does no harm. */
  when: boolean;
  /** What the children show that a slide can change. */
  unless?: string;
  children: ReactNode;
};

/** Skips rendering what a moving threshold leaves alone, so that each move fits in a frame. */
export const Still = memo(
  ({ children }: StillProps) => children,
  (before, now) => now.when && before.unless === now.unless,
);
