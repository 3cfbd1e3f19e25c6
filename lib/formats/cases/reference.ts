import { asText, isJsonObject, parseJson } from "../../base/json/value.ts";
import { inventedValueSchema } from "../../validator/schema.ts";
import { standsIn, statedReference } from "../../workspace/value-cases.ts";

type Cells = Record<"tool" | "parameter" | "type" | "known", unknown>;

const KINDS = inventedValueSchema.shape.kind;

/**
 * A value case's reference from its four fields, or the reason why they make none. `known` is the list that an
 * export wrote, or any text or data in which the known values stand.
 */
export function referenceIn(
  value: string,
  { tool = "", parameter, type, known = [] }: Cells,
): object | string {
  if (parameter === undefined) return "It has known values, but no `parameter`.";
  const kind = KINDS.optional().safeParse(typeof type === "string" ? type.toLowerCase() : type);
  if (!kind.success) return `Its \`type\` must be one of ${KINDS.options.join(", ")}.`;
  const place = { tool: asText(tool), parameter: asText(parameter), kind: kind.data };
  const list = typeof known === "string" ? parseJson(known) : known;
  if (Array.isArray(list) && list.every((each) => isJsonObject(each) && "value" in each && "excerpt" in each))
    return { ...statedReference(value, place, ""), known: list };
  const text = asText(known);
  return standsIn(text, value)
    ? "Its value stands in `known`, so it was not invented."
    : statedReference(value, place, text);
}
