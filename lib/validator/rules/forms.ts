import { parametersIn } from "./mentions.ts";
import { celString, nodesOf, parameterText, treeOf } from "./syntax.ts";

/** A bigint is a whole number that JavaScript would round, such as a long id. */
export type FormValue = string | number | bigint | boolean;

/**
 * The common rules. `parameter` is a path of names, such as `["order", "total"]`. A rule on a parameter does not
 * match when it is absent or null, and matches a list when any item breaks it.
 */
export type Form =
  /** Matches a number above, or below, the limit. The limit itself passes. */
  | { kind: "limit"; parameter: string[]; side: "above" | "below"; limit: number }
  /** Matches a path that is not inside the folder. */
  | { kind: "folder"; parameter: string[]; folder: string }
  | { kind: "values"; parameter: string[]; mode: "allowed" | "forbidden"; values: FormValue[] }
  /** Matches once the other tool has been called, whatever came of it. */
  | { kind: "never-after"; tool: string }
  /** Matches when the same tool has that many calls that succeeded or have no result yet. */
  | { kind: "at-most"; times: number }
  /** Matches when the same call has failed, and no call has succeeded since. */
  | { kind: "no-repeat" };

/** The CEL that is true for a call that breaks the rule. */
export function conditionOf(form: Form): string {
  switch (form.kind) {
    case "limit":
      return anyValue(form.parameter, "n", `n ${form.side === "above" ? ">" : "<"} ${form.limit}`);
    case "folder":
      return anyValue(form.parameter, "p", `!within(p, ${celString(form.folder)})`);
    case "values": {
      const values = form.values.map((value) =>
        typeof value === "string" ? celString(value) : String(value),
      );
      const isListed = `v in [${values.join(", ")}]`;
      return anyValue(form.parameter, "v", form.mode === "allowed" ? `!(${isListed})` : isListed);
    }
    case "never-after":
      return `calls.exists(c, c.name == ${celString(form.tool)})`;
    case "at-most":
      return `size(calls.filter(c, c.name == tool && (c.ok || c.result == null))) >= ${form.times}`;
    case "no-repeat":
      return "calls.filter(c, c.ok || (c.name == tool && c.args == args && c.result != null))\n  .last(1).exists(c, !c.ok)";
  }
}

function anyValue(parameter: string[], variable: string, test: string): string {
  return `valuesOf(${parameterText(parameter)}).exists(${variable}, ${test})`;
}

/** The form for which `conditionOf` writes exactly this text. */
export function formOf(when: string): Form | undefined {
  const tree = treeOf(when);
  if (!tree) return undefined;
  const [use] = parametersIn(when);
  const parameter = use?.path ?? [];
  const values = nodesOf(tree).flatMap(({ op, args, start }): FormValue[] => {
    if (op !== "value" || typeof args === "object" || start < (use?.to ?? 0)) return [];
    if (typeof args === "string" || typeof args === "boolean") return [args];
    const signed = when[start - 1] === "-" ? -args : args;
    return [Number.isSafeInteger(Number(signed)) ? Number(signed) : signed];
  });
  const [text, number] = [String(values[0]), Number(values[0])];
  const candidates: Form[] = [
    { kind: "limit", parameter, side: "above", limit: number },
    { kind: "limit", parameter, side: "below", limit: number },
    { kind: "folder", parameter, folder: text },
    { kind: "values", parameter, mode: "allowed", values },
    { kind: "values", parameter, mode: "forbidden", values },
    { kind: "never-after", tool: text },
    { kind: "at-most", times: number },
    { kind: "no-repeat" },
  ];
  return candidates.find((form) => conditionOf(form) === when);
}
