import { wordsOf } from "../base/text.ts";
import type { MentionKind } from "./mentions.ts";
import { type Parameter, typeOf } from "./schema.ts";

/** What a parameter is for, as far as its name and format tell. */
export type Role = keyof typeof AFFINITIES;

/** How well each kind of value suits each role. From 3 up, that alone is reason to fill an optional one. */
export const AFFINITIES = {
  url: { url: 4, quoted: 1 },
  email: { email: 4, quoted: 1, name: 0.5 },
  timezone: { path: 3, name: 3, quoted: 1 },
  path: { path: 4, quoted: 1, code: 1 },
  date: { date: 3, time: 1, quoted: 0.5 },
  time: { time: 3, date: 1, quoted: 0.5 },
  expression: { expression: 4, quoted: 2 },
  text: { quoted: 2 },
  place: { name: 2.5, quoted: 1.5, path: 0.5 },
  id: { code: 2.5, number: 0.9, quoted: 2 },
  number: { number: 1, money: 1 },
  other: { channel: 3, quoted: 1.5, name: 1, code: 1, path: 0.5, email: 0.5, url: 0.5 },
} as const satisfies Record<string, Partial<Record<MentionKind, number>>>;

const ID = /\b(ids?|key|number|code|sha|ref)$/;

const NAMES: [Role, RegExp][] = [
  ["url", /\b(urls?|uri|link|href|endpoint|website)$/],
  ["email", /\b(e ?mails?( address)?|recipients?|to|cc)$/],
  ["timezone", /\b(time ?zone|tz)$/],
  ["path", /\b(paths?|files?|file ?(name|path)|dir|directory|folder)$/],
  ["date", /\b(date|day|datetime|deadline)$/],
  ["time", /\btime$/],
  ["expression", /\b(expression|expr|formula|equation)$/],
  [
    "text",
    /\b(query|q|keywords?|terms?|pattern|topic|question|prompt|text|contents?|message|body|title|note)$/,
  ],
  ["text", /\b(subject|summary|reason|comment)$/],
  ["text", /^(code|command|cmd|script|sql|search|description)$/],
  ["place", /\b(location|city|country|place|address|region|origin|destination)$/],
  ["id", ID],
];

export function roleOf({ key, schema }: Parameter): Role {
  if (["integer", "number"].includes(typeOf(schema))) return "number";
  const labels = [typeof schema.format === "string" ? schema.format : "", key];
  for (const label of labels) {
    const words = wordsOf(label.replace("date-time", "date")).join(" ");
    const role = NAMES.find(([, pattern]) => pattern.test(words))?.[0];
    if (role) return role;
  }
  return "other";
}

export function isIdName(key: string): boolean {
  return ID.test(wordsOf(key).join(" "));
}
