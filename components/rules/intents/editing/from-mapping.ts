import { countEach } from "@/lib/base/collections.ts";
import { isGlob } from "@/lib/base/glob.ts";
import { wordsOf } from "@/lib/base/text.ts";
import type { MappedIntent } from "@/lib/formats/intent-mapping.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import type { RuleSetChange } from "../../rule-set.ts";
import { keywordPattern } from "./keywords.ts";

/** Words that tool names use whatever they are for, and that would match nearly any request. */
const GENERIC = new Set(
  `add all and api call check create data delete edit fetch find for from get info intent list make new query read
  remove run set show the tool tools update with write`.split(/\s+/),
);
const MOST_KEYWORDS = 6;
const STEM = 4;

/**
 * By intent, keywords to start from: its name, and the words that only its tools have in their names. A word
 * that several intents' tools share goes to the intent that is named after it, if any.
 */
export function startingKeywords(mapping: readonly MappedIntent[]): Map<string, string[]> {
  const intents = mapping.map(({ name, tools }) => {
    const words = tools.flatMap((tool) =>
      wordsOf(isGlob(tool) ? tool.replace(/[^_.\-/]*\?[^_.\-/]*/g, "") : tool),
    );
    const named = wordsOf(name).filter((word) => word !== "intent");
    return { name, named, words: new Set(words.filter((word) => word.length > 2 && /\p{L}/u.test(word))) };
  });
  const claims = countEach(intents.flatMap(({ named, words }) => [...new Set([...named, ...words])]));

  return new Map(
    intents.map(({ name, named, words }) => {
      const [only, ...more] = named;
      const stem = more.length === 0 && only && only.length >= STEM ? only.slice(0, STEM) : undefined;
      const akin = [...words].filter((word) => stem !== undefined && word.startsWith(stem));
      const own = [...words].filter((word) => claims.get(word) === 1 && !GENERIC.has(word));
      const keywords = new Set([named.join(" ") || name, ...akin, ...own]);
      return [name, [...keywords].slice(0, MOST_KEYWORDS)];
    }),
  );
}

/** Whether the mapping itself says when the intent applies. */
export function hasOwnMatching({ keywords, patterns, examples = [] }: MappedIntent): boolean {
  return keywords.length + patterns.length + examples.length > 0;
}

/**
 * Makes rules of a mapping. A rule of the same name keeps whatever the mapping does not state, and with
 * `merge` its place too. `replace` leaves only the mapping's rules, in its order.
 */
export function applyMapping(
  mapping: readonly MappedIntent[],
  keywords: ReadonlyMap<string, string[]>,
  how: "merge" | "replace",
): RuleSetChange {
  return (set) => {
    const existing = new Map(set.intents.map((rule) => [rule.name, rule]));
    const mapped = mapping.map((intent): [string, IntentRule] => {
      const { name, tools, examples, onViolation } = intent;
      const old = existing.get(name);
      const stated = [...intent.keywords.map(keywordPattern), ...intent.patterns];
      const starting = hasOwnMatching(intent) ? [] : (keywords.get(name) ?? []).map(keywordPattern);
      return [
        name,
        {
          ...(old ?? { name, patterns: starting }),
          ...(stated.length > 0 && { patterns: stated }),
          ...(examples && { examples }),
          allowedTools: tools,
          ...(onViolation && { onViolation }),
        },
      ];
    });
    return { ...set, intents: [...new Map(how === "merge" ? [...existing, ...mapped] : mapped).values()] };
  };
}
