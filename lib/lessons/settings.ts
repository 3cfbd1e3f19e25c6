import { asText, type JsonObject, listOr, objectOr, parseJson } from "../base/json/value.ts";
import type { RunOptions } from "../events/schema.ts";
import { itemsIn } from "../formats/cells.ts";
import { type ResolvedPolicy, resolvePolicy } from "../validator/policy.ts";
import type { IntentRule, Policy, Rule, Tool } from "../validator/schema.ts";
import { GATES, type Gate, SCORERS } from "../validator/vocabulary.ts";

/** All that a lesson's verdicts depend on. It exists only for one check: no stored workspace is read or changed. */
export type Setup = {
  tools: Tool[];
  intents: IntentRule[];
  rules: Rule[];
  policy: Policy;
  options?: RunOptions;
};

/** What a setting is for: a gate, a tool, a tool and its parameter, or a rule. One of the whole policy has none. */
export type SettingTarget = readonly string[];

type Control = { choices: Record<string, string> } | { max: number; step: number } | { isLong: boolean };

/** Something in the catalog, the rules or the policy that a learner may change. Its value is always text. */
export type Setting = {
  area: "Catalog" | "Rules" | "Policy";
  name: string;
  hint?: string;
  control: Control;
  /** It changes what a model does next, and no verdict on a recorded call. */
  needsModel?: true;
  targetsIn(setup: Setup): SettingTarget[];
  read(setup: Setup, target: SettingTarget): string;
  write(setup: Setup, value: string, target: SettingTarget): Setup;
};

type Look = Pick<Setting, "name" | "hint" | "control" | "needsModel">;

const LINE = { isLong: false };
const SHARE = { max: 1, step: 0.01 };
const SWITCH = { choices: { off: "Off", on: "On" } };
const NAMES = "Names, separated by commas";
const CONDITION = "A CEL condition over `args`, `intent` and `calls`, such as `args.count > 10`";

const onOff = (isOn: boolean): string => (isOn ? "on" : "off");
const namesIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
const comparesWords = ({ policy }: Setup): boolean => policy.intentMatcher !== "meaning";

function withPolicy(setup: Setup, changes: Policy): Setup {
  return { ...setup, policy: { ...setup.policy, ...changes } };
}

function ofPolicy(key: keyof ResolvedPolicy, look: Look): Setting {
  const { control } = look;
  return {
    ...look,
    area: "Policy",
    targetsIn: () => [[]],
    read({ policy }) {
      const value = resolvePolicy(policy)[key];
      return typeof value === "boolean" ? onOff(value) : String(value);
    },
    write: (setup, value) =>
      withPolicy(setup, {
        [key]: control === SWITCH ? value === "on" : "max" in control ? Number(value) : value,
      }),
  };
}

/** A setting of each tool, intent rule or call rule. `part` is the rest of its target. */
function ofEach<List extends "tools" | "intents" | "rules">(
  list: List,
  look: Look,
  read: (item: Setup[List][number], part: string) => string,
  changes: (value: string, item: Setup[List][number], part: string) => Partial<Setup[List][number]>,
): Setting {
  return {
    ...look,
    area: list === "tools" ? "Catalog" : "Rules",
    targetsIn: (setup) => setup[list].map(({ name }) => [name]),
    read(setup, [name, part = ""]) {
      const item = setup[list].find((each) => each.name === name);
      return item ? read(item, part) : "";
    },
    write: (setup, value, [name, part = ""]) => ({
      ...setup,
      [list]: setup[list].map((each) =>
        each.name === name ? { ...each, ...changes(value, each, part) } : each,
      ),
    }),
  };
}

const propertiesOf = ({ parameters }: Tool): JsonObject => objectOr(parameters?.properties);
const parametersIn = ({ tools }: Setup): SettingTarget[] =>
  tools.flatMap((tool) => Object.keys(propertiesOf(tool)).map((parameter) => [tool.name, parameter]));

function withEnum(text: string, tool: Tool, parameter: string): Partial<Tool> {
  const { enum: _, ...schema } = objectOr(propertiesOf(tool)[parameter]);
  const isText = [schema.type ?? "string"].flat().includes("string");
  const values = itemsIn(text, /,/).map((item) =>
    isText ? item.replace(/^(["'`])(.*)\1$/, "$2") : (parseJson(item) ?? item),
  );
  const changed = values.length > 0 ? { ...schema, enum: [...new Set(values)] } : schema;
  return { parameters: { ...tool.parameters, properties: { ...propertiesOf(tool), [parameter]: changed } } };
}

const ownRule = (tool: string): string => `Limit on ${tool}`;

export const SETTINGS = {
  gate: {
    area: "Policy",
    name: "Gate",
    control: SWITCH,
    targetsIn: () => GATES.map((gate) => [gate]),
    read: ({ policy }, [gate]) => onOff(resolvePolicy(policy).gates[gate as Gate]),
    write: (setup, value, [gate = ""]) =>
      withPolicy(setup, { gates: { ...setup.policy.gates, [gate]: value === "on" } }),
  },
  feedback: ofPolicy("feedback", {
    name: "Feedback",
    control: { choices: { bare: "Bare", list: "List", suggestions: "Suggestions" } },
  }),
  scorer: ofPolicy("scorer", {
    name: "Scorer",
    control: { choices: Object.fromEntries(SCORERS.map((name) => [name, name])) },
  }),
  threshold: ofPolicy("threshold", { name: "Threshold", control: SHARE }),
  valueThreshold: ofPolicy("valueThreshold", { name: "Threshold for values", control: SHARE }),
  exampleThreshold: {
    ...ofPolicy("exampleThreshold", { name: "Threshold for examples", control: SHARE }),
    targetsIn: (setup) => (comparesWords(setup) && setup.intents.length > 0 ? [[]] : []),
  },
  unmatched: ofPolicy("unmatchedIntent", {
    name: "Without an intent",
    control: { choices: { allow: "Allow all tools", deny: "Allow none" } },
  }),
  unknown: ofPolicy("unknownArguments", {
    name: "Unknown arguments",
    control: { choices: { warn: "Warn", reject: "Reject" } },
  }),
  repairArguments: ofPolicy("repairArguments", { name: "Repair arguments", control: SWITCH }),
  repairNames: ofPolicy("repairNames", { name: "Repair names", control: SWITCH }),
  retries: ofPolicy("maxRetries", { name: "Retries", control: { max: 8, step: 1 }, needsModel: true }),
  template: {
    area: "Policy",
    name: "Feedback for a tool that failed",
    hint: "{name}, {error} and {arguments} are filled in",
    control: { isLong: true },
    needsModel: true,
    targetsIn: () => [[]],
    read: ({ policy }) => resolvePolicy(policy).templates.failed,
    write: (setup, failed) => withPolicy(setup, { templates: { ...setup.policy.templates, failed } }),
  },
  precheck: {
    area: "Policy",
    name: "Pre-check",
    control: SWITCH,
    needsModel: true,
    targetsIn: () => [[]],
    read: ({ options }) => onOff(options?.precheck ?? true),
    write: (setup, value) => ({ ...setup, options: { precheck: value === "on" } }),
  },

  enum: {
    ...ofEach(
      "tools",
      { name: "Enum", hint: "Values separated by commas. With none, any value passes", control: LINE },
      (tool, parameter) =>
        listOr(objectOr(propertiesOf(tool)[parameter]).enum)
          .map(asText)
          .join(", "),
      withEnum,
    ),
    targetsIn: parametersIn,
  },
  reference: {
    ...ofEach(
      "tools",
      {
        name: "Reference",
        hint: "A reference must appear in the conversation",
        control: { choices: { inferred: "Inferred", yes: "Yes", no: "No" } },
      },
      ({ references = {} }, parameter) =>
        Object.hasOwn(references, parameter) ? (references[parameter] ? "yes" : "no") : "inferred",
      (value, { references }, parameter) => {
        const { [parameter]: _, ...others } = references ?? {};
        return { references: value === "inferred" ? others : { ...others, [parameter]: value === "yes" } };
      },
    ),
    targetsIn: parametersIn,
  },
  aliases: ofEach(
    "tools",
    { name: "Aliases", hint: NAMES, control: LINE },
    ({ aliases = [] }) => aliases.join(", "),
    (value) => ({ aliases: namesIn(value) }),
  ),
  requires: ofEach(
    "tools",
    { name: "Must succeed first", hint: NAMES, control: LINE },
    ({ requires = [] }) => requires.join(", "),
    (value) => ({ requires: namesIn(value) }),
  ),

  allowed: ofEach(
    "intents",
    { name: "Allowed tools", hint: "Names or globs, separated by commas", control: LINE },
    ({ allowedTools }) => allowedTools.join(", "),
    (value) => ({ allowedTools: namesIn(value) }),
  ),
  violation: ofEach(
    "intents",
    {
      name: "On a forbidden tool",
      control: { choices: { abort: "Abort", retry: "Retry" } },
      needsModel: true,
    },
    ({ onViolation = "abort" }) => onViolation,
    (value) => ({ onViolation: value as IntentRule["onViolation"] }),
  ),
  examples: {
    ...ofEach(
      "intents",
      { name: "Examples", hint: "One message on each line", control: { isLong: true } },
      ({ examples = [] }) => examples.join("\n"),
      (value) => ({ examples: itemsIn(value, /\n/) }),
    ),
    targetsIn: (setup) => (comparesWords(setup) ? setup.intents.map(({ name }) => [name]) : []),
  },
  refuse: {
    area: "Rules",
    name: "Refuse when",
    hint: `${CONDITION}. Empty for no rule`,
    control: LINE,
    targetsIn: ({ tools }) => tools.map(({ name }) => [name]),
    read: ({ rules }, [tool = ""]) => rules.find(({ name }) => name === ownRule(tool))?.when ?? "",
    write(setup, when, [tool = ""]) {
      const others = setup.rules.filter(({ name }) => name !== ownRule(tool));
      const rule: Rule = { name: ownRule(tool), tools: [tool], when, action: "retry" };
      return { ...setup, rules: when.trim() ? [...others, rule] : others };
    },
  },
  condition: ofEach(
    "rules",
    { name: "Condition", hint: CONDITION, control: LINE },
    ({ when }) => when,
    (when) => ({ when }),
  ),
  action: ofEach(
    "rules",
    { name: "Action", control: { choices: { retry: "Retry", abort: "Abort", ask: "Ask" } } },
    ({ action }) => action,
    (value) => ({ action: value as Rule["action"] }),
  ),
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

export const settingOf = ({ setting }: { setting: SettingName }): Setting => SETTINGS[setting];

/** Such as "Enum: set_priority › priority". */
export function labelOf(knob: { setting: SettingName; target: SettingTarget }): string {
  return [settingOf(knob).name, knob.target.join(" › ")].filter(Boolean).join(": ");
}
