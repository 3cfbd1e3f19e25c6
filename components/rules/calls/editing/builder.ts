import { plainNumber } from "@/lib/base/json/numbers.ts";
import { nameList } from "@/lib/base/name-list.ts";
import { plural } from "@/lib/base/text.ts";
import { conditionOf, type Form, type FormValue, formOf } from "@/lib/validator/rules/forms.ts";
import { withTyped } from "../../../ui/typed-list.ts";
import type { Parameter } from "./parameters.ts";

export type Kind = Form["kind"] | "custom";

/** The form's fields as they are typed, so any may be empty or wrong. Each kind reads only its own. */
export type Builder = {
  kind: Kind;
  parameter: string[];
  /** The parameter holds text, so `5` among its values is the text "5". */
  isText: boolean;
  side: "above" | "below";
  limit: string;
  folder: string;
  mode: "allowed" | "forbidden";
  values: string[];
  typedValues: string;
  tool: string;
  times: string;
};

export const BLANK_BUILDER: Builder = {
  kind: "limit",
  parameter: [],
  isText: false,
  side: "above",
  limit: "",
  folder: "",
  mode: "allowed",
  values: [],
  typedValues: "",
  tool: "",
  times: "1",
};

/** The form that the fields stand for, or else what they still need. */
export function readBuilder(builder: Builder): Form | string {
  const { kind, parameter, side, mode, tool } = builder;
  if (kind in TYPES && parameter.length === 0) return "Choose a parameter.";
  switch (kind) {
    case "limit": {
      const limit = plainNumber(builder.limit.trim());
      return limit === undefined
        ? "Give the limit as a number, such as 500 or 0.5."
        : { kind, parameter, side, limit };
    }
    case "folder": {
      const folder = builder.folder.trim();
      return folder ? { kind, parameter, folder } : "Name the folder.";
    }
    case "values": {
      const texts = withTyped(builder.values, builder.typedValues);
      const values = builder.isText ? texts : texts.map(valueIn);
      return values.length > 0 ? { kind, parameter, mode, values } : "List at least one value.";
    }
    case "never-after":
      return tool ? { kind, tool } : "Choose the other tool.";
    case "at-most": {
      const times = builder.times.trim();
      return /^\d{1,9}$/.test(times) ? { kind, times: Number(times) } : "Give the times as a whole number.";
    }
    case "no-repeat":
      return { kind };
    case "custom":
      return "Write a condition.";
  }
}

function valueIn(text: string): FormValue {
  if (text === "true" || text === "false") return text === "true";
  return plainNumber(text) ?? (/^-?[1-9]\d*$/.test(text) ? BigInt(text) : text);
}

/** The CEL that the fields write. It is empty until they are complete. */
export function whenOf(builder: Builder): string {
  const form = readBuilder(builder);
  return typeof form === "string" ? "" : conditionOf(form);
}

/** The fields that write exactly this CEL. Any other is `custom`, so that the form never misstates a condition. */
export function builderOf(when: string): Builder {
  const form = formOf(when);
  const builder = form && { ...BLANK_BUILDER, ...fieldsOf(form) };
  return builder && whenOf(builder) === when ? builder : { ...BLANK_BUILDER, kind: "custom" };
}

function fieldsOf(form: Form): Partial<Builder> {
  if (form.kind === "limit") return { ...form, limit: String(form.limit) };
  if (form.kind === "at-most") return { ...form, times: String(form.times) };
  if (form.kind !== "values") return form;
  return {
    ...form,
    values: form.values.map(String),
    isText: form.values.every((each) => typeof each === "string"),
  };
}

/** The kinds that are about a parameter, with the types that it may have. */
const TYPES: Partial<Record<Kind, string[]>> = {
  limit: ["number", "integer"],
  folder: ["string"],
  values: ["string", "number", "integer", "boolean"],
};

export function parametersFor(kind: Kind, parameters: readonly Parameter[]): Parameter[] {
  const wanted = TYPES[kind];
  return wanted
    ? parameters.filter(({ types }) => types.length === 0 || types.some((type) => wanted.includes(type)))
    : [];
}

export function choosing({ path, types }: Pick<Parameter, "path" | "types">): Partial<Builder> {
  return { parameter: path, isText: types.length > 0 && types.every((type) => type === "string") };
}

/** The parameter that a rule of this kind is most likely about. */
export function likeliestParameter(kind: Kind, parameters: readonly Parameter[]): Parameter | undefined {
  const fitting = parametersFor(kind, parameters);
  const isLikely = ({ path, types, choices }: Parameter): boolean => {
    if (kind === "folder") return /path|file|dir|folder/i.test(path.join());
    return kind === "values" ? choices.length > 0 : types.length > 0 && !/id$/i.test(path.join());
  };
  return fitting.find(isLikely) ?? fitting[0];
}

/** What a call that breaks the rule has done, as a sentence without its full stop. */
export function describeForm(form: Form): string {
  const subject = "parameter" in form ? `'${form.parameter.join(".")}'` : "";
  switch (form.kind) {
    case "limit":
      return `${subject} is ${form.side} ${form.limit}`;
    case "folder":
      return `${subject} is not inside ${form.folder}`;
    case "values":
      return `${subject} is ${form.mode === "allowed" ? "not " : ""}one of: ${nameList(form.values.map(String), 12)}`;
    case "never-after":
      return `'${form.tool}' has been called earlier in this conversation`;
    case "at-most":
      return `The tool may be used at most ${form.times === 1 ? "once" : plural(form.times, "time")} in a conversation`;
    case "no-repeat":
      return "The same call has just failed";
  }
}
