import { getOrCreate } from "../../base/collections.ts";
import { clip } from "../../base/text.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Intent } from "../intents/classifier.ts";
import type { InventedValue, Tool } from "../schema.ts";
import { renderTemplate } from "../templates.ts";
import { excerptAt, KnownValues, type Sighting, type Witness } from "../values/known.ts";
import { lookupToolFor } from "../values/lookup.ts";
import { isCreating } from "../values/parameters.ts";
import { createReferenceFinder, type Reference } from "../values/references.ts";
import { rankValues, type Source } from "../values/suggest.ts";
import type { CreateGate, GateSetup } from "./gate.ts";

/** A call with more invented values than this is told of the first ones. */
const MOST_INVENTED = 5;
const MOST_TRACED = 20;
const RANKED = 10;
const QUOTED_LENGTH = 200;
const SOURCE_MARGIN = 100;

/** Refuses a reference, such as an id or an address, that nobody in the conversation has given. */
export const valuesGate: CreateGate = (setup) => {
  const { catalog, policy } = setup;
  const finders = new WeakMap<Tool, ReturnType<typeof createReferenceFinder>>();
  const referencesIn = (tool: Tool) => getOrCreate(finders, tool, createReferenceFinder);

  /** The model may choose the id of a thing that it creates. Once that has worked, the thing exists. */
  function wasCreated({ value }: Reference, conversation: Conversation): boolean {
    return conversation.calls.some((call) => {
      const tool = call.ok && catalog.find(call.name);
      if (!tool || !isCreating(tool) || !holdsValue(call.args, value)) return false;
      return !referencesIn(tool)(call.args).some((each) => each.value === value);
    });
  }

  return (passage) => {
    const { tool, context, intent } = passage;
    const { conversation } = context;
    if (!policy.gates.values || !conversation?.hasPrompt) return undefined;
    const known = KnownValues.in(conversation);
    const unknown: Reference[] = [];
    const references = referencesIn(tool)(passage.arguments);
    for (const reference of references) {
      const sighting = known.sightingOf(reference);
      if (!sighting && !wasCreated(reference, conversation)) {
        if (unknown.push(reference) === MOST_INVENTED) break;
      } else if (passage.references.length < MOST_TRACED) {
        const { path, value } = reference;
        passage.references.push({ path, value, source: sighting && sourceOf(sighting, value) });
      }
    }

    const hidden = unknown.length > 0 ? conversation.whyOutOfSight() : undefined;
    if (!hidden && unknown.length + passage.references.length > 0) passage.checked.push("values");
    const misplaced = references.find(({ isMisplaced }) => isMisplaced);
    if (misplaced && (unknown.length === 0 || hidden)) return notAnAddress(tool, misplaced, setup);
    if (unknown.length === 0) return undefined;
    const absent = (value: string) => `'${clip(value, QUOTED_LENGTH)}' appears nowhere in the conversation`;
    if (hidden) {
      passage.unchecked = unknown.map(({ value }) => value);
      for (const { path, value } of unknown)
        passage.warnings.push({ path, message: `${absent(value)}. It was let through, since ${hidden}` });
      return undefined;
    }

    const issues = unknown.map(({ path, value }) => ({ path, message: absent(value) }));
    if (context.isBrief) return { code: "invented-value", feedback: issues[0]?.message ?? "", issues };

    // Later sources win, so errors go first: earlier feedback only repeats the values that it suggested.
    const sources = known
      .witnesses()
      .map(sourceFrom)
      .sort((first, second) => Number(first.echoes === undefined) - Number(second.echoes === undefined));
    const invented = unknown.map((reference) => weigh(reference, sources, { tool, intent }, setup));
    passage.invented = invented;
    const suggestions = invented.flatMap(({ candidates, suggested }) => candidates.slice(0, suggested));
    return {
      code: "invented-value",
      feedback: invented
        .map((each) => inventedValueFeedback(catalog.shown(tool.name), each, setup))
        .join("\n\n"),
      issues,
      suggestions: suggestions.filter(
        ({ name }, at) => suggestions.findIndex((each) => each.name === name) === at,
      ),
    };
  };
};

/** A mail tool that is sent a name or a customer's id may well answer "sent". */
function notAnAddress(tool: Tool, { path, parameter, value }: Reference, { catalog, policy }: GateSetup) {
  const about = aboutOf(catalog.shown(tool.name), parameter, value);
  const template = policy.feedback === "bare" ? "valueBare" : "valueNotAddress";
  return {
    code: "invented-value" as const,
    feedback: renderTemplate(policy.templates, template, about),
    issues: [{ path, message: `'${about.value}' is not an email address` }],
  };
}

function aboutOf(name: string, parameter: string, value: string) {
  return { name, parameter: clip(parameter, QUOTED_LENGTH), value: clip(value, QUOTED_LENGTH) };
}

/** The known values that an invented one may stand for, and the tool that could look it up. */
function weigh(
  reference: Reference,
  sources: readonly Source[],
  { tool, intent }: { tool: Tool; intent: Intent },
  { catalog, policy }: GateSetup,
): InventedValue {
  const { path, parameter, value, kind } = reference;
  const threshold = policy.valueThreshold;
  const candidates = rankValues(reference, sources, Math.max(RANKED, policy.maxSuggestions));
  const suggested = Math.min(
    policy.maxSuggestions,
    candidates.filter(({ score }) => score > threshold).length,
  );
  const callable = catalog.tools.filter(({ name }) => intent.allowed?.has(name) ?? true);
  const lookup = lookupToolFor(reference, tool, callable)?.name;
  return { path, parameter, value, kind, threshold, candidates, suggested, lookup };
}

/** `name` is the called tool's, as the model knows it. */
export function inventedValueFeedback(
  name: string,
  { parameter, value, candidates, suggested, lookup }: InventedValue,
  { catalog, policy: { templates, feedback } }: Pick<GateSetup, "catalog" | "policy">,
): string {
  const about = aboutOf(name, parameter, value);
  if (feedback === "bare") return renderTemplate(templates, "valueBare", about);
  if (feedback === "suggestions" && suggested > 0) {
    const lines = candidates
      .slice(0, suggested)
      .map((each) => `  • ${each.name} - ${each.reasons[0]}: ${each.description}`);
    return renderTemplate(templates, "valueSuggestions", { ...about, suggestions: lines.join("\n") });
  }
  return lookup
    ? renderTemplate(templates, "valueLookup", { ...about, tool: catalog.shown(lookup) })
    : renderTemplate(templates, "valueAsk", about);
}

function sourceFrom({ message: { role, text }, tool, echoes }: Witness): Source {
  const result = tool ? `the result of ${clip(tool, QUOTED_LENGTH)}` : "a tool's result";
  return {
    text,
    echoes,
    where: role === "tool" ? result : role === "user" ? "the user's message" : "the instructions",
  };
}

function sourceOf({ witness: { message, index, tool }, at }: Sighting, value: string) {
  return {
    role: message.role,
    message: index,
    tool,
    excerpt: excerptAt(message.text, at, value.length, SOURCE_MARGIN),
  };
}

function holdsValue(data: unknown, value: string): boolean {
  return typeof data === "object" && data !== null && !(data instanceof String)
    ? Object.values(data).some((member) => holdsValue(member, value))
    : String(data) === value;
}
