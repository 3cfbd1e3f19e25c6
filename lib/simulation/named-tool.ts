import type { Tool } from "../validator/schema.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { isStopWord } from "./words.ts";

const NAMING =
  /\b(?<verb>call|invoke|use|using|run|try) (?<article>the )?(?<before>(?:tool|function) (?:named |called )?)?[`'"]?(?<name>[A-Za-z_](?:[\w.:/-]*\w)?)[`'"]?(?<after> (?:tool|function)\b)?/gi;

const LOOKS_LIKE_CODE = /\w_\w|^[a-z]{2,}[A-Z]|^\w+\.\w{5,}/;
const NOT_A_NAME = /^(?:another|other|different|right|correct|best|same|appropriate|tools?)$/i;

/** The tool that a request names outright, whether or not it exists, and the rest of the request. */
export function toolNamedIn(
  request: string,
  tools: readonly Tool[],
): { name: string; rest: string } | undefined {
  const sentences = mentionsIn(request).filter(({ kind, value }) => kind === "quoted" && /\s/.test(value));
  for (const found of masked(request, sentences).matchAll(NAMING)) {
    const { verb = "", article, before, name = "", after } = found.groups ?? {};
    const following = request.slice(found.index + found[0].length);
    if (isStopWord(name) || NOT_A_NAME.test(name) || name.includes("://")) continue;
    const isCalledTool =
      /tool/i.test(`${before}${after}`) || (Boolean(before ?? after) && LOOKS_LIKE_CODE.test(name));
    // "Use the user_id 7" names a parameter, and "run build_all.sh" a file.
    const isUsedAsTool =
      /^(?:call|invoke)$/i.test(verb) || (!article && /^(?:\W*$|\(| (?:to|with|on|for)\b)/.test(following));
    const isCode = LOOKS_LIKE_CODE.test(name) && !/\.\w{1,4}$|\//.test(name);
    if (isCalledTool || (isCode && isUsedAsTool) || tools.some((tool) => tool.name === name)) {
      return { name, rest: (request.slice(0, found.index) + following).trim() };
    }
  }
  return undefined;
}
