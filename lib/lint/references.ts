import type { JsonObject } from "../base/json/value.ts";
import { nameList } from "../base/name-list.ts";
import { clip } from "../base/text.ts";
import type { Tool } from "../validator/schema.ts";
import { type ArgumentPlace, placesOf } from "../validator/values/parameters.ts";
import { createReferenceFinder } from "../validator/values/references.ts";
import { ADDRESSES, isDate } from "../validator/values/tokens.ts";
import { strayReferences } from "../workspace/references.ts";
import type { LintFinding } from "./findings.ts";

/** A cue such as "e.g.", and the rest of its sentence. A docstring's examples start on a later line. */
const EXAMPLES =
  /\b(?:e\.?g\b\.?|ex\.|examples?\b(?!\.\w)|for instance|such as|like\b)[\s:,-]{0,60}((?:(?!\.\s|\n\s*\n).){1,300})/gis;
const QUOTED = /(?<![\w])(['"`])([^'"`\n]{1,100})\1/g;
const OPENING_LIST = /^(?:['"`][^'"`\n]{1,100}['"`](?:,? (?:or |and )?|,)?){1,20}/;
/** Straight after the cue, a separator is enough to tell a value from a word: `main.yml`, `PRRT_kwDO`. */
const OPENING_NAME = /^\w{1,60}[_.]\w{1,60}(?=[,;)]|\.?$|\.?\s)/;
/** A word with a digit in it, such as `ORD-1042` or `#W0000000`. */
const BARE_ID = /(?<![\w@./:#<{-])(?=[\w#-]{0,60}\d)#?\w[\w-]{2,60}(?![\w@/>}-]|[.:]\w)/g;
const UUIDS = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
const ID_WORD = /(?:\b|_)(?:ids?|identifiers?)\b/i;
/** `<id>`, `cus_...` and a phrase show a form, and are no value. */
const PATTERN = /[<>{}[\]*]|\p{L}\s|\.\.\.|…/u;

export function strayEntries(tool: Tool): LintFinding[] {
  return strayReferences(tool).map((entry) => ({
    check: "reference",
    tool: tool.name,
    message: `Its references name '${clip(entry, 80)}', which is not one of its parameters.`,
  }));
}

/** The example values that a model could copy into a reference, where the `values` gate would reject them. */
export function exampleIds(tool: Tool): LintFinding[] {
  const places = placesOf(tool);
  const referencesIn = createReferenceFinder(tool);
  const isReferenceAt = ({ keys }: ArgumentPlace, value: string): boolean => {
    const args = keys.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
    return referencesIn(args as JsonObject).some((reference) => reference.value === value);
  };
  const finding = (where: string, values: string[]): LintFinding[] => {
    const quoted = [...new Set(values)].map((value) => `'${clip(value, 80)}'`);
    const message = `${where} gives ${nameList(quoted, 3)} as an example.`;
    return quoted.length > 0 ? [{ check: "example-id", tool: tool.name, message }] : [];
  };

  const inTool = idsIn(tool.description ?? "").filter((value) =>
    places.some((place) => isReferenceAt(place, value)),
  );
  return [
    ...finding("Its description", inTool),
    ...places.flatMap((place) =>
      finding(
        `The parameter '${place.keys.join(".")}'`,
        examplesAt(place).filter((value) => isReferenceAt(place, value)),
      ),
    ),
  ];
}

function examplesAt({ schemas }: ArgumentPlace): string[] {
  return schemas.flatMap(({ description, examples, example }) => {
    const text = typeof description === "string" ? description : "";
    const listed = [examples, example]
      .flat(2)
      .filter((each) => typeof each === "string" || typeof each === "number");
    const cued = [...text.matchAll(EXAMPLES)].flatMap(([, rest = ""]) => valuesIn(rest));
    return [...listed.map(String), ...cued, ...unmistakableIn(text)];
  });
}

/** A tool's description gives examples of all its arguments, so there a value must show that it is an id. */
function idsIn(description: string): string[] {
  const cued = [...description.matchAll(EXAMPLES)].flatMap(({ 0: whole, 1: rest = "", index }) => {
    const text = description.slice(Math.max(0, index - 40), index) + whole;
    const followsIdWord = (value: string): boolean =>
      ID_WORD.test(text.slice(0, text.indexOf(value)).slice(-40));
    return valuesIn(rest).filter(
      (value) => /\d{6}/.test(value) || (/\d/.test(value) && value.length > 2 && followsIdWord(value)),
    );
  });
  return [...cued, ...unmistakableIn(description)];
}

function valuesIn(text: string): string[] {
  const listed = OPENING_LIST.exec(text)?.[0].length ?? 0;
  // Later in the sentence, a quoted word is something else: "e.g. ci.yaml, for the 'get_workflow' method".
  const quoted = [...text.matchAll(QUOTED)].flatMap(({ 2: value = "", index }) =>
    index < listed || /\d/.test(value) ? value : [],
  );
  const bare = text.replace(QUOTED, " ").match(BARE_ID) ?? [];
  const first = OPENING_NAME.exec(text) ?? [];
  return [...quoted, ...first, ...bare].filter((value) => !PATTERN.test(value) && !isDate(value));
}

/** An address or a UUID is an example without any cue. */
function unmistakableIn(text: string): string[] {
  return [...(text.match(ADDRESSES) ?? []), ...(text.match(UUIDS) ?? [])];
}
