import { Fragment } from "react";

/** Plain text in which `this` is set as code. */
export function InlineCode({ text }: { text: string }) {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) =>
      index % 2 ? <code key={index}>{part}</code> : <Fragment key={index}>{part}</Fragment>,
    );
}
