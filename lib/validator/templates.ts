import type { TemplateName } from "./vocabulary.ts";

const NO_INVENTING = "IMPORTANT: Only use tools that actually exist. Do not invent tool names.";

const INVENTED =
  "Tool '{name}' was not run: the value '{value}' does not come from the user or from a tool's result, so it cannot be passed as '{parameter}'.";

/** Every text that a model is sent about a call. A policy can replace any of them. */
export const DEFAULT_TEMPLATES = {
  suggestions: `Tool '{name}' does not exist.\n\nDid you mean one of these?\n{suggestions}\n\n${NO_INVENTING}`,
  list: `Tool '{name}' does not exist.\n\nAvailable tools:\n{tools}\n\n${NO_INVENTING}`,
  bare: "Tool '{name}' does not exist.",
  intent:
    "Tool selection invariant violated: tool '{name}' not allowed for intent '{intent}'. Allowed tools: {allowed}",
  noIntent: "Tool '{name}' is not allowed: this request matches no intent, so no tool may be used for it.",
  unknownIntent: "Tool '{name}' is not allowed: the intent of this request could not be told. {problem}",
  excluded:
    "Tool '{name}' may not be called in this turn. Allowed tools: {allowed}. If there are none, answer in words.",
  arguments:
    "Invalid arguments for tool '{name}':\n{issues}\n\nCall '{name}' again with corrected arguments.",
  truncated:
    "The arguments for tool '{name}' were cut off before the JSON ended, so the call was not run.\n\nSend the whole call again. If it is long, split the work into smaller calls.",
  valueSuggestions: `${INVENTED}\n\nThese values do appear:\n{suggestions}\n\nUse one only if it is the one that is meant. Otherwise look the value up, or ask the user.`,
  valueLookup: `${INVENTED}\n\nDo not make one up. Call '{tool}' now to look it up, then call '{name}' again with the real value.`,
  valueAsk: `${INVENTED}\n\nDo not make one up. Ask the user for it.`,
  valueNotAddress:
    "Tool '{name}' was not run: the value '{value}' is not an email address, so it cannot be passed as '{parameter}'.\n\nIf a tool's result has given the address, call '{name}' again with it. Otherwise look it up, or ask the user.",
  valueBare: "Invalid value for '{parameter}' of tool '{name}': '{value}'.",
  order: "Tool '{name}' cannot run yet. Call {missing} first, then call '{name}' again.",
  rule: "Tool '{name}' was not run, because of the rule '{rule}'. {message}",
  approval:
    "Tool '{name}' was not run: the rule '{rule}' needs a person's approval for this call, and nobody has given it. {message}\n\nDo not repeat the call or work around the rule; tell the user.",
  failed:
    "Tool execution failed: {name}\nError details: {error}\nTool name: {name}\nArguments: {arguments}\n\nYou can try:\n1. Retry with different parameters\n2. Use a different tool\n3. Modify your approach",
  denied: "The user denied the call to '{name}', so it was not run. Do not repeat it unless they ask.",
} as const satisfies Record<TemplateName, string>;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;

type TemplateValues<Name extends TemplateName> = Record<
  Placeholders<(typeof DEFAULT_TEMPLATES)[Name]>,
  string
>;

const PLACEHOLDER = /\{(\w+)\}/g;

export function placeholdersIn(template: string): string[] {
  return [...new Set(template.match(PLACEHOLDER))];
}

/** Fills a template in one pass, so that braces inside a value stay as they are. */
export function renderTemplate<Name extends TemplateName>(
  templates: Record<TemplateName, string>,
  name: Name,
  values: TemplateValues<Name>,
): string {
  const known = new Map<string, string>(Object.entries(values));
  return templates[name].replace(PLACEHOLDER, (whole, key: string) => known.get(key) ?? whole);
}

/** Fewer fixed characters than this would not tell a filled template from any other text. */
const FEWEST_FIXED = 8;

/** Tells whether a text is this template, filled in. */
export function matcherOf(template: string): (text: string) => boolean {
  const [opening = "", ...pieces] = template.split(/\{\w+\}/);
  if ([opening, ...pieces].join("").trim().length < FEWEST_FIXED) return () => false;
  return (text) => {
    let from = opening.length;
    return (
      text.startsWith(opening) &&
      pieces.every((piece) => {
        const at = text.indexOf(piece, from);
        from = at + piece.length;
        return at >= 0;
      })
    );
  };
}
