export type NameRule = {
  illegal: RegExp;
  maxLength: number;
  startsWithLetter?: boolean;
  reserved?: ReadonlySet<string>;
};

/** The tool names that each provider's API accepts. */
export const PROVIDER_NAMES = {
  OpenAI: { illegal: /[^\w-]/gu, maxLength: 64 },
  Anthropic: { illegal: /[^\w-]/gu, maxLength: 128 },
  Gemini: { illegal: /[^\w.:-]/gu, maxLength: 128, startsWithLetter: true },
  Bedrock: { illegal: /[^\w-]/gu, maxLength: 64 },
} satisfies Record<string, NameRule>;

/** What a name has that the rule refuses, worded to follow "has". */
export function refusedPart(name: string, rule: NameRule): string | undefined {
  const illegal = [...new Set(name.match(rule.illegal))];
  if (illegal.length > 0)
    return illegal
      .slice(0, 5)
      .map((character) => JSON.stringify(character))
      .join(" and ");
  if (name.length > rule.maxLength) return `more than ${rule.maxLength} characters`;
  if (rule.startsWithLetter && !/^[a-zA-Z_]/.test(name)) return `"${name[0]}" at the start`;
  return undefined;
}

/** The nearest name that fits the rule: the name itself, when it does. */
export function legalName(name: string, rule: NameRule): string {
  const legal = name.replace(rule.illegal, "_");
  if (rule.reserved?.has(legal)) return `${legal}_`;
  const needsPrefix = legal === "" || (rule.startsWithLetter && !/^[a-zA-Z_]/.test(legal));
  return (needsPrefix ? `_${legal}` : legal).slice(0, rule.maxLength);
}
