import { getOrCreate } from "../../base/collections.ts";
import { isJsonObject } from "../../base/json/value.ts";
import type { Tool } from "../schema.ts";
import { nounsOf } from "./parameters.ts";
import type { Reference } from "./references.ts";

const FINDING = /^(?:find|search|list|lookup|look|query|resolve|browse|snapshot)$/;
const READING = /^(?:get|read|fetch|retrieve|show|view|describe)$/;
const NO_SUBJECT =
  /^(?:id|uuid|guid|identifier|number|no|num|key|ref|code|sha|node|the|of|to|by|for|an?|new|sub|parent|related|before|after)$/;
/** Where an address or a phone number is kept. */
const PEOPLE = "contact directory user customer employee person people member colleague".split(" ");
/** "The payment id stored in the user profile" says where to look. */
const ORIGIN = /\b(?:stored in|found in|listed in|returned by|from)\b([^.,;]{1,60})/i;

type Words = Record<"name" | "summary" | "required", readonly string[]>;

const cache = new WeakMap<Tool, Words>();

/** The one tool that is most likely to give the real value for a reference of `called`, if any is likely. */
export function lookupToolFor(reference: Reference, called: Tool, tools: readonly Tool[]): Tool | undefined {
  const { kind, parameter, description = "" } = reference;
  const field = nounsOf(parameter);
  // The next page's cursor comes with the page before it.
  if (/cursor|\b(?:page|next|continuation) token/i.test(`${field.join(" ")} ${description.slice(0, 40)}`))
    return called;
  const mentioned = new Set(description.match(/\w+[_.-][\w.-]*\w/g));
  const named = tools.find((tool) => tool !== called && mentioned.has(tool.name));
  if (named) return named;

  const caller = wordsOf(called).name;
  const own = field.filter((word) => !NO_SUBJECT.test(word));
  const isPersonal = kind === "address" || kind === "phone";
  // A bare `id` is that of whatever the tool acts on.
  const subjects = isPersonal ? [kind] : own.length > 0 ? own : caller.slice(-1);
  const hints = isPersonal
    ? [...PEOPLE, ...own.filter((word) => word !== "email")]
    : nounsOf(ORIGIN.exec(description)?.[1] ?? "");

  let best: { tool: Tool; score: number } | undefined;
  for (const tool of tools) {
    const { name, summary, required } = wordsOf(tool);
    const finds = name.some((word) => FINDING.test(word));
    // A tool that needs the very value cannot find it.
    if (
      tool === called ||
      required.includes(field.join()) ||
      !(finds || name.some((word) => READING.test(word)))
    )
      continue;
    const share = (words: readonly string[]) =>
      subjects.filter((word) => words.includes(word)).length / subjects.length;
    if (share(name) > 0 && name.slice(-2).join() === "by,id") continue;
    // A server's one search for everything, such as `wiki_search` beside `wiki_get_page`.
    const isGeneral =
      finds &&
      !isPersonal &&
      name.every((word) => FINDING.test(word) || word === "post" || caller.includes(word));
    const isHinted = hints.some((word) => name.includes(word));
    const relevance = 2 * share(name) + share(summary) + Number(isHinted) + Number(isGeneral);
    const shared = caller.filter((word) => name.includes(word)).length;
    const ids = required.filter((each) => /(?:^|,)(?:id|number)$/.test(each)).length;
    const score = relevance + (finds ? 0.75 : 0) + 0.2 * shared - 0.6 * ids - 0.05 * name.length;
    if (relevance >= 1 && (!best || score > best.score)) best = { tool, score };
  }
  return best?.tool;
}

function wordsOf(tool: Tool): Words {
  return getOrCreate(cache, tool, ({ name, description = "", parameters = {} }) => {
    const { required, properties } = parameters;
    const only =
      isJsonObject(properties) && Object.keys(properties).length === 1 ? Object.keys(properties) : [];
    return {
      name: nounsOf(name),
      summary: nounsOf(description.trim().slice(0, 300).split("\n")[0] ?? ""),
      required: (Array.isArray(required) ? required : only).map((key) => nounsOf(String(key)).join()),
    };
  });
}
