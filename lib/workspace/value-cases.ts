import { LIMITS } from "../base/limits.ts";
import type { Suggestion } from "../validator/schema.ts";
import { nounsOf } from "../validator/values/parameters.ts";
import { rankValues, type Source, weighedFrom } from "../validator/values/suggest.ts";
import { findToken } from "../validator/values/tokens.ts";
import type { CaseReference } from "./cases.ts";

/** As many known values as a rejection keeps. */
const MOST_KNOWN = 10;

type Place = Omit<CaseReference, "known">;

/** A case's reference, from the candidates that were ranked for its value. */
export function referenceFrom(
  { tool, parameter, kind }: Place,
  ranked: readonly Suggestion[],
): CaseReference {
  const short = (text: string): string => text.slice(0, LIMITS.toolNameLength);
  const known = ranked.slice(0, LIMITS.knownValuesPerCase).map((each) => weighedFrom(each, parameter));
  return { tool: short(tool), parameter: short(parameter) || "value", kind, known };
}

/** A case's reference, for a value that was invented after these texts. */
export function referenceAmong(value: string, place: Place, sources: readonly Source[]): CaseReference {
  return referenceFrom(place, rankValues({ ...place, value }, sources, MOST_KNOWN));
}

/** A reference as a person states it: with the conversation's text, and perhaps with no kind. */
export function statedReference(
  value: string,
  { tool, parameter, kind = kindOf(value, parameter) }: Omit<Place, "kind"> & Partial<Place>,
  text: string,
): CaseReference {
  return referenceAmong(value, { tool, parameter, kind }, [{ text, where: "the conversation" }]);
}

/** Whether a value stands in a text, and so was not invented. */
export function standsIn(text: string, value: string): boolean {
  return value !== "" && findToken(text.toLowerCase(), value.toLowerCase()) >= 0;
}

function kindOf(value: string, parameter: string): Place["kind"] {
  const nouns = nounsOf(parameter);
  if (value.includes("@")) return "address";
  if (nouns.at(-1) === "id") return "id";
  if (nouns.includes("email")) return "address";
  if (nouns.includes("phone") || /^\+[\d\s().-]{7,}$/.test(value)) return "phone";
  return /^\S*\d\S*$/.test(value) && !value.includes("/") ? "id" : "name";
}
