import fc from "fast-check";
import { isJsonObject, type JsonObject, setOwn } from "../../lib/base/json/value.ts";

/** Properties by name. Each throws when its oracle is broken. */
export type Targets = Record<string, fc.IRawProperty<unknown>>;

/** What means something in one of the syntaxes that we read. */
// biome-ignore format: a table
const TOKENS = [
  "{", "}", "[", "]", "(", ")", ",", ":", ";", "|", "=", "<", ">", "-", ".", "+", "@", "%", "&a ", "*a", "? ",
  '"', "'", "`", '"""', "```", "```json\n", "~~~", "\\", "\\n", "\\u00", "\\ud800", "#", "//", "/*", "*/",
  " ", "\t", "\n", "\r\n", "\r", "\u00a0", "\u2028", "\ufeff", "\0", "é", "😀", "a", "A", "_", "0", "1.50", "1e999",
  "12345678901234567890", "null", "None", "True", "__proto__", "toString", "- ", "a: ", "---\n", "<<: ", "a = ",
  "data: ", "$ref", "<tool_call>", "</tool_call>", "<function=a>", "</function>", "<parameter=a>", "</parameter>",
  "<|channel|>", "<|message|>", "<|call|>", "<|python_start|>", "[TOOL_CALLS]", "[ARGS]", "[a(", '{"name":', '"a":',
  '<invoke name="a">', "</invoke>", "<arg_key>a</arg_key><arg_value>", "]<]minimax[>[", "<|tool_call>", "call:a{", '<|"|>',
];

export const token = fc.constantFrom(...TOKENS);

export const text = fc.oneof(
  fc.string({ maxLength: 8 }),
  fc.string({ unit: "grapheme", maxLength: 4 }),
  fc.string({ unit: token, maxLength: 4 }),
);

export const identifier = fc.stringMatching(/^[a-z][a-z0-9_]{0,8}$/);

const key = fc.oneof(identifier, text, fc.constantFrom("__proto__", "constructor", "toString", "name"));
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })).map((n) => n + 0);

export function objectOf(entries: readonly (readonly [string, unknown])[]): JsonObject {
  const object: JsonObject = {};
  for (const [name, member] of entries) setOwn(object, name, member);
  return object;
}

export const { value: jsonValue, object: jsonObject } = fc.letrec<{ value: unknown; object: JsonObject }>(
  (tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      number,
      fc.constantFrom(true, false, null),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("object"),
    ),
    object: fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map(objectOf),
  }),
);

export type Style = "json" | "python" | "sloppy";

/** One of the ways to write a value. `choices` decides wherever there are several. */
export function spell(root: unknown, style: Style, choices: readonly number[] = [0]): string {
  let used = 0;
  const pick = (...options: string[]): string =>
    options[(choices[used++ % choices.length] ?? 0) % options.length] ?? "";
  const gap = (): string =>
    pick("", " ", "\n\t", ...{ json: [], python: [" # c\n"], sloppy: ["/* } */", "// '\n"] }[style]);

  function quoted(string: string): string {
    const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const double = JSON.stringify(string);
    const single = `'${double.slice(1, -1).replace(/\\.|'/g, (part) => ({ '\\"': '"', "'": "\\'" })[part] ?? part)}'`;
    return pick(style === "json" ? double : single, double, double.replace(/[\u0080-\ud7ff]/g, escaped));
  }

  function list(members: string[], opening: string, closing: string): string {
    const comma = style !== "json" && members.length > 0 ? pick("", ",") : "";
    return opening + gap() + members.join(`,${gap()}`) + comma + gap() + closing;
  }

  function write(value: unknown): string {
    if (typeof value === "string") return quoted(value);
    if (Array.isArray(value)) {
      const isTuple = style === "python" && value.length !== 1 && pick("", "tuple") !== "";
      return isTuple ? list(value.map(write), "(", ")") : list(value.map(write), "[", "]");
    }
    if (isJsonObject(value)) {
      const label = (name: string) =>
        style === "sloppy" && /^[a-z]\w*$/.test(name) ? pick(name, quoted(name)) : quoted(name);
      return list(
        Object.entries(value).map(([name, member]) => `${label(name)}:${gap()}${write(member)}`),
        "{",
        "}",
      );
    }
    const json = JSON.stringify(value);
    return style === "python" ? ({ true: "True", false: "False", null: "None" }[json] ?? json) : json;
  }

  return write(root);
}

export const choices = fc.array(fc.nat(11), { minLength: 1, maxLength: 12 });

/** A place anywhere in a text, whatever its length. Without `noBias`, most would be near the start. */
export const place = fc.noBias(fc.nat(1_000_000));

/** Text with a few stretches deleted, replaced or copied from elsewhere in it. */
export function mutated(source: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const edit = fc.tuple(
    place,
    fc.constantFrom(0, 0, 1, 1, 2, 7, 40),
    fc.oneof(token, fc.constant(""), place),
  );
  return fc.tuple(source, fc.array(edit, { minLength: 1, maxLength: 4 })).map(([original, edits]) =>
    edits.reduce((now, [where, removed, added]) => {
      const at = where % (now.length + 1);
      const inserted = typeof added === "string" ? added : now.slice(added % (now.length + 1)).slice(0, 20);
      return now.slice(0, at) + inserted + now.slice(at + removed);
    }, original),
  );
}

const AWKWARD: unknown[] = [
  null,
  "",
  [],
  {},
  [null],
  [[]],
  -1,
  0.5,
  1e300,
  "#",
  "#/%",
  { toString: 1 },
  [{ toString: 1 }],
  { $ref: "#" },
];

/** A JSON value with a few members removed or replaced, by an awkward value or another of its own. */
export function reshaped(source: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  const change = fc
    .oneof(fc.constantFrom<unknown>(undefined, ...AWKWARD), jsonValue)
    .map((value) => ({ value }));
  const edit = fc.tuple(place, fc.oneof({ weight: 3, arbitrary: change }, { weight: 1, arbitrary: place }));
  const copyOf = (value: unknown): unknown =>
    value === undefined ? value : JSON.parse(JSON.stringify(value));
  return fc.tuple(source, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([original, edits]) => {
    const root = copyOf(original);
    for (const [where, change] of edits) {
      const slots = slotsIn(root);
      const slot = slots[where % slots.length];
      const value = typeof change === "number" ? slots[change % slots.length]?.value : change.value;
      if (slot) setOwn(slot.parent, slot.name, copyOf(value));
    }
    return copyOf(root);
  });
}

export function slotsIn(parent: unknown): { parent: object; name: string; value: unknown }[] {
  if (typeof parent !== "object" || parent === null) return [];
  return Object.entries(parent).flatMap(([name, value]) => [{ parent, name, value }, ...slotsIn(value)]);
}

export const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 6 });

/** Cuts text or bytes into pieces of these sizes, in turn. */
export function piecesOf<Whole extends string | Uint8Array>(
  whole: Whole,
  lengths: readonly number[],
): Whole[] {
  const pieces: Whole[] = [];
  for (let at = 0; at < whole.length; ) {
    const end = at + (lengths[pieces.length % lengths.length] ?? 1);
    pieces.push(whole.slice(at, end) as Whole);
    at = end;
  }
  return pieces;
}
