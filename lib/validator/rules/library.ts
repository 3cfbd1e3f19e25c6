import { RE2JS } from "re2js";
import { getOrCreate } from "../../base/collections.ts";
import { compilePattern } from "../../base/pattern.ts";
import { CALL_FIELDS, LazyCall } from "./facts.ts";
import { ConditionFailure, spend } from "./failure.ts";
import { ARITHMETIC, compare, Fraction, fractionOf, type Numeric, numberOf } from "./numbers.ts";
import { cel, MOST_CHARACTERS } from "./syntax.ts";
import { within } from "./within.ts";

/** The CEL library with a condition's variables and functions. It evaluates what `program.ts` writes. */
export const library = cel
  // Rewriting nests a condition deeper than it was written.
  .clone({ limits: { maxDepth: 1500 } })
  .registerType({ name: "Call", ctor: LazyCall, fields: CALL_FIELDS })
  .registerType({ name: "Fraction", ctor: Fraction, fields: {} })
  .registerVariable("tool", "string")
  .registerVariable("args", "map<string, dyn>")
  .registerVariable("intent", "dyn")
  .registerVariable("calls", "list<Call>")
  .registerOperator("-Fraction: dyn", ({ top, bottom }: Fraction) => new Fraction(-top, bottom))
  .registerOperator("Fraction == Fraction", (a, b) => compare(a, b) === 0);

for (const [operator, calculate] of Object.entries(ARITHMETIC))
  library.registerOperator(`Fraction ${operator} Fraction: dyn`, (a, b) => numberOf(calculate(a, b)));
for (const operands of ["Fraction ? Fraction", "Fraction ? double", "double ? Fraction"])
  for (const [operator, signs] of Object.entries({ "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] }))
    library.registerOperator(operands.replace("?", operator), (a, b) =>
      signs.includes(Math.sign(compare(a, b))),
    );

const MOST_CACHED = 1000;
const regexes = new Map<string, RE2JS>();

export function regexOf(pattern: string): RE2JS {
  if (pattern.length > MOST_CHARACTERS) throw new ConditionFailure("has too long a pattern");
  if (regexes.size >= MOST_CACHED) regexes.clear();
  const regex = regexes.get(pattern);
  if (regex) return regex;
  const checked = compilePattern(pattern);
  if (!checked.ok)
    throw new ConditionFailure(
      `is not a valid pattern${checked.error.replace(`Invalid pattern '${pattern}'`, "")}`,
    );
  spend(1000 + checked.regex.programSize() * 100);
  return getOrCreate(regexes, pattern, () => RE2JS.compile(pattern));
}

function matches(text: string, pattern: string): boolean {
  const regex = regexOf(pattern);
  spend(regex.programSize() * (1 + text.length / 8));
  return regex.test(text);
}

/** A search for a long part can compare much of it at every position. */
function searched(text: string, part: string): string {
  spend((text.length >> 4) * (part.length >> 6));
  return text;
}

function join(list: unknown[], separator = ""): string {
  if (list.some((item) => typeof item !== "string"))
    throw new ConditionFailure("joins something that is not text");
  spend((list.length * separator.length) / 8);
  return list.join(separator);
}

function sum(list: unknown[]): Numeric {
  if (list.some((item) => typeof item === "string")) throw new ConditionFailure("adds text");
  return numberOf(list.map(fractionOf).reduce(ARITHMETIC["+"], new Fraction(0n)));
}

const plain = cel.clone({ unlistedVariablesAreDyn: true });
const [typeOf, durationOf] = [plain.parse("type(value)"), plain.parse("duration(value)")];

/** The functions that the library lacks, or that must know of exact numbers or of the bound on work. */
const FUNCTIONS: Record<string, (...operands: never[]) => unknown> = {
  "within(string, string): bool": (path: string, folder: string) => {
    spend(50 + path.length + folder.length);
    return within(path, folder);
  },
  "matches(string, string): bool": matches,
  "string.matches(string): bool": matches,
  "string.contains(string): bool": (text: string, part: string) => searched(text, part).includes(part),
  "string.indexOf(string): double": (text: string, part: string) => searched(text, part).indexOf(part),
  "string.split(string): list<string>": (text: string, part: string) => searched(text, part).split(part),
  "list.join(): string": join,
  "list.join(string): string": join,
  "sum(list): dyn": sum,
  "list.sum(): dyn": sum,
  "list<A>.last(double): list<A>": (list: unknown[], count: number) => (count < 1 ? [] : list.slice(-count)),
  "double(dyn): dyn": numberOf,
  "int(dyn): dyn": (value: unknown) => {
    const { top, bottom } = fractionOf(value instanceof Date ? Math.floor(value.getTime() / 1000) : value);
    return numberOf(top / bottom);
  },
  "string(dyn): string": (value: unknown) => {
    if (value === null || Array.isArray(value) || value instanceof Map || value instanceof LazyCall)
      throw new ConditionFailure("was given something that has no text");
    return value instanceof Date ? value.toISOString().replace(".000", "") : String(value);
  },
  "type(dyn): type": (value: unknown) => {
    if (value instanceof Fraction) return typeOf({ value: 0 });
    if (value instanceof Map || value instanceof LazyCall) return typeOf({ value: {} });
    return typeOf({ value: Array.isArray(value) ? [] : value });
  },
  "duration(string): google.protobuf.Duration": (value: string) => {
    // The library's search for a unit takes cubic time in a run of digits.
    spend(100 + value.length ** 3 / 50);
    return durationOf({ value });
  },
};

/** The library's own functions cannot be replaced, so ours are registered with `_` before their names. */
export const OWN_FUNCTIONS = new Set(Object.keys(FUNCTIONS).map((key) => /\w+(?=\()/.exec(key)?.[0]));
for (const [signature, handler] of Object.entries(FUNCTIONS))
  library.registerFunction(signature.replace(/\w+\(/, "_$&"), handler as () => unknown);

library
  .registerFunction("timestamp(double): google.protobuf.Timestamp", (seconds) =>
    plain.evaluate("timestamp(int(seconds))", { seconds }),
  )
  // The library's `{…}` drops the keys `__proto__` and `constructor`.
  .registerFunction("_map(list): map", (entries) => new Map(entries));
