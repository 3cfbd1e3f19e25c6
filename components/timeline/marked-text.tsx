import { findToken } from "@/lib/validator/values/tokens.ts";

/** `İ` is the one letter whose lower case is longer, which would shift every place after it. */
const lower = (text: string): string => text.replaceAll("İ", "i").toLowerCase();

/** Where a value stands in a text, as a whole token if it does anywhere, or -1. */
export function placeOf(value: string, text: string): number {
  const [wanted, within] = [lower(value), lower(text)];
  const at = wanted === "" ? -1 : findToken(within, wanted);
  return at >= 0 ? at : within.indexOf(wanted);
}

/** A text with a value highlighted in it. */
export function MarkedText({
  text,
  value,
  at = placeOf(value, text),
}: {
  text: string;
  value: string;
  at?: number;
}) {
  if (at < 0) return text;
  return (
    <>
      {text.slice(0, at)}
      <mark className="rounded-xs bg-warn-soft font-semibold text-ink ring ring-warn/40">
        {text.slice(at, at + value.length)}
      </mark>
      {text.slice(at + value.length)}
    </>
  );
}
