import { memo, type ReactNode } from "react";

type SkipRenderProps = {
  /** True only while the threshold slides. Nothing else can be used then, so an old handler does no harm. */
  when: boolean;
  /** The values in the children that a drag can change, as text. They render again when it differs. */
  unlessChanged?: string;
  children: ReactNode;
};

/** Keeps its children as last rendered while the threshold is dragged, so that each move fits in a frame. */
export const SkipRender = memo(
  ({ children }: SkipRenderProps) => children,
  (before, now) => now.when && before.unlessChanged === now.unlessChanged,
);
