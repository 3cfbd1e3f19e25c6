import { Fragment } from "react";
import { splitAtCode } from "@/lib/base/text.ts";

/** Plain text in which `this` is set as code. */
export function InlineCode({ text }: { text: string }) {
  return splitAtCode(text).map((part, index) =>
    index % 2 ? <code key={index}>{part}</code> : <Fragment key={index}>{part}</Fragment>,
  );
}
