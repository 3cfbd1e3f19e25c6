import { localTarget } from "../../validator/json/subschemas.ts";
import { clip } from "../../validator/text.ts";

/** What a local `$ref` points to. One with a broken escape points to nothing. */
export function pointedTo(root: unknown, reference: string): unknown {
  try {
    return localTarget(root, reference);
  } catch {
    return undefined;
  }
}

export function whyUnresolved(reference: string): string {
  const why = reference.startsWith("#") ? "points to nothing" : "is outside this file and was not fetched";
  return `$ref '${clip(reference, 120)}' ${why}`;
}

export function unresolvedNote(reference: string): string {
  return `${whyUnresolved(reference)}, so any value passes there.`;
}
