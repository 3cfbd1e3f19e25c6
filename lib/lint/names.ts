import { addTo } from "../base/collections.ts";
import { capitalize, plural, wordsOf } from "../base/text.ts";
import { PROVIDER_NAMES, refusedPart } from "../formats/provider-names.ts";
import type { Tool } from "../validator/schema.ts";
import type { LintFinding } from "./findings.ts";

const LIST = new Intl.ListFormat("en-GB");

const STYLES: Record<string, (words: string[]) => string> = {
  snake_case: (words) => words.join("_"),
  camelCase: (words) => words.map((word, index) => (index > 0 ? capitalize(word) : word)).join(""),
  "kebab-case": (words) => words.join("-"),
  PascalCase: (words) => words.map(capitalize).join(""),
  UPPER_CASE: (words) => words.join("_").toUpperCase(),
};

/** A namespace, such as `GitHub.` in `GitHub.list_issues`, is another system's name, so its style is ignored. */
const NAMESPACE = /^.*(?:[.:/]|__)(?=.)/;

/** A single lower-case word fits several styles, and so has none. */
function styleOf(name: string): string | undefined {
  const own = name.replace(NAMESPACE, "");
  if (wordsOf(own).length < 2) return undefined;
  if (/^[^\p{Lu}\s-]+$/u.test(own)) return "snake_case";
  if (/^[^\p{Lu}\s_]+$/u.test(own)) return "kebab-case";
  if (/^[^\p{Ll}\s-]+$/u.test(own)) return "UPPER_CASE";
  if (/[\s_-]/.test(own)) return "a mix of styles";
  return /^\p{Lu}/u.test(own) ? "PascalCase" : "camelCase";
}

export function mixedStyles(tools: readonly Tool[]): LintFinding[] {
  const styles = tools.map(({ name }) => styleOf(name));
  const [usual] = Object.entries(STYLES)
    .map(([style, join]) => ({ style, join, count: styles.filter((each) => each === style).length }))
    .sort((one, other) => other.count - one.count);
  if (!usual?.count) return [];
  return tools.flatMap(({ name }, index): LintFinding[] => {
    const style = styles[index];
    if (!style || style === usual.style) return [];
    const namespace = NAMESPACE.exec(name)?.[0] ?? "";
    const restyled = namespace + usual.join(wordsOf(name.slice(namespace.length)));
    const message = `Is in ${style}, beside ${plural(usual.count, "name")} in ${usual.style}. A model may write '${restyled}'.`;
    return [{ check: "style", tool: name, message }];
  });
}

export function refusedNames(tools: readonly Tool[]): LintFinding[] {
  return tools.flatMap(({ name }): LintFinding[] => {
    const refusers = new Map<string, string[]>();
    for (const [provider, rule] of Object.entries(PROVIDER_NAMES)) {
      const part = refusedPart(name, rule);
      if (part) addTo(refusers, part, provider);
    }
    const sentences = [...refusers].map(
      ([part, providers]) =>
        `Has ${part}, which ${LIST.format(providers)} ${providers.length > 1 ? "refuse" : "refuses"}.`,
    );
    return sentences.length > 0 ? [{ check: "refused-name", tool: name, message: sentences.join(" ") }] : [];
  });
}

export function ambiguousAliases(tools: readonly Tool[]): LintFinding[] {
  const owners = new Map(tools.map(({ name }) => [name, name]));
  return tools.flatMap(({ name, aliases }) =>
    [...new Set(aliases)].flatMap((alias): LintFinding[] => {
      const owner = owners.get(alias) ?? name;
      owners.set(alias, owner);
      if (owner === name) return [];
      const other = owner === alias ? "the name of another tool" : `also an alias of '${owner}'`;
      return [{ check: "alias", tool: name, message: `Its alias '${alias}' is ${other}.` }];
    }),
  );
}
