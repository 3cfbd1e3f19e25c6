/** A name that a condition can use. A method or a macro with a dot in its usage follows a value. */
export type LanguageName = {
  name: string;
  kind: "variable" | "field" | "function" | "method" | "macro";
  usage: string;
  description: string;
};

function words(kind: LanguageName["kind"], descriptions: Record<string, string>): LanguageName[] {
  return Object.entries(descriptions).map(([usage, description]) => ({
    name: /(\w+)(?:\(|$)/.exec(usage)?.[1] ?? usage,
    kind,
    usage,
    description,
  }));
}

/** Every name of the language, for completion. A function that is not here is refused. */
export const VOCABULARY: readonly LanguageName[] = [
  ...words("variable", {
    tool: "The name of the tool that is called",
    args: "The call's arguments",
    intent: "The intent of the user's request, or null",
    calls: "The earlier calls, oldest first",
  }),
  ...words("field", {
    "call.name": "The name of the tool that an earlier call used",
    "call.args": "An earlier call's arguments",
    "call.ok": "Whether an earlier call succeeded; false while it has no result",
    "call.result": "An earlier call's result, as JSON or text; null while it has none",
  }),
  ...words("macro", {
    "has(args.name)": "Whether a parameter or field is there, even as null",
    "valuesOf(args.name)": "A parameter as a list: empty if it is absent or null, its items if it is a list",
    "list.exists(item, test)": "Whether any item passes the test",
    "list.all(item, test)": "Whether every item passes the test",
    "list.exists_one(item, test)": "Whether exactly one item passes the test",
    "list.filter(item, test)": "The items that pass the test",
    "list.map(item, value)": "A list with a new value for each item",
    "cel.bind(name, value, expression)": "Names a value for use in the expression",
  }),
  ...words("function", {
    "within(path, folder)": "Whether a path is surely the folder or inside it",
    "size(value)": "The length of a text, a list or an object",
    "sum(list)": "The total of a list of numbers",
    "int(value)": "A number, or the text of one, without its decimals",
    "double(value)": "The number that a text spells",
    "string(value)": "A number, a time, true or false as text",
    "bool(text)": 'The text "true" or "false" as true or false',
    "type(value)":
      "A value's type, to compare with string, double (any number), bool, list, map or null_type",
    "dyn(value)": "The same value, with its type left unchecked until the rule runs",
    "timestamp(text)": 'The time that a text such as "2030-01-31T09:00:00Z" spells',
    "duration(text)": 'The length of time that a text such as "1h30m" spells',
  }),
  ...words("method", {
    "list.last(count)": "A list of the last items, at most that many",
    "list.join(separator)": "A list of texts as one text",
    "text.contains(part)": "Whether a text contains another",
    "text.startsWith(start)": "Whether a text starts with another",
    "text.endsWith(end)": "Whether a text ends with another",
    "text.matches(pattern)": "Whether an RE2 pattern is found in a text; start it with (?i) to ignore case",
    "text.lowerAscii()": "A text in lower case",
    "text.upperAscii()": "A text in upper case",
    "text.trim()": "A text without spaces at its ends",
    "text.split(separator)": "The parts of a text between separators",
    "text.indexOf(part)": "Where a part starts in a text, from 0, or -1",
    "text.substring(start, end)": "The part of a text between two positions",
    "time.getFullYear()": "A timestamp's year, in UTC or a given time zone",
    "time.getMonth()": "A timestamp's month, from 0 for January",
    "time.getDate()": "A timestamp's day of the month, from 1",
    "time.getDayOfMonth()": "A timestamp's day of the month, from 0",
    "time.getDayOfWeek()": "A timestamp's day of the week, from 0 for Sunday",
    "time.getHours()": "A timestamp's hour, or a duration in whole hours",
    "time.getMinutes()": "A timestamp's minute, or a duration in whole minutes",
    "time.getSeconds()": "A timestamp's second, or a duration in whole seconds",
  }),
];

export function functionNamed(name: string | undefined): LanguageName | undefined {
  return VOCABULARY.find((word) => word.name === name && word.usage.includes("("));
}
