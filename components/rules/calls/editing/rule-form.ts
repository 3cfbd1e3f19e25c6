import { isGlob } from "@/lib/base/glob.ts";
import { formOf } from "@/lib/validator/rules/forms.ts";
import type { Rule } from "@/lib/validator/schema.ts";
import { withTyped } from "../../../ui/typed-list.ts";
import { BLANK_BUILDER, type Builder, builderOf, describeForm, whenOf } from "./builder.ts";

/** A call rule as it is being edited. `when` is what gets saved, and `builder` only helps to write it. */
export type RuleForm = Required<Rule> & { typedTools: string; builder: Builder | null };

export const BLANK_FORM: RuleForm = {
  name: "",
  tools: [],
  typedTools: "",
  when: "",
  builder: BLANK_BUILDER,
  action: "retry",
  message: "",
};

export const formFor = (rule: Rule): RuleForm => ({ ...BLANK_FORM, ...rule, builder: null });

/** The fields to show. Those that were typed give way once `when` is no longer what they write. */
export function builderIn({ builder, when }: RuleForm): Builder {
  return builder && (builder.kind === "custom" || whenOf(builder) === when) ? builder : builderOf(when);
}

function proposedMessage(when: string): string {
  const form = formOf(when);
  return form ? `${describeForm(form)}.` : "";
}

/** A new condition. A message that only restated the old one follows it. */
export function withCondition(form: RuleForm, when: string): Partial<RuleForm> {
  const follows = form.message === proposedMessage(form.when);
  return { when, builder: null, ...(follows && { message: proposedMessage(when) }) };
}

export function withFields(form: RuleForm, fields: Partial<Builder>): Partial<RuleForm> {
  const builder = { ...builderIn(form), ...fields };
  return { ...withCondition(form, builder.kind === "custom" ? form.when : whenOf(builder)), builder };
}

/** A name such as `refund-amount-limit`. It holds no figure, which an edit would outdate. */
export function proposedName(form: RuleForm, others: readonly Rule[]): string {
  const { kind, parameter, mode, tool } = builderIn(form);
  const [first, ...more] = withTyped(form.tools, form.typedTools);
  const subject = more.length === 0 && first && !isGlob(first) ? first : "";
  const what = {
    limit: [parameter.at(-1), "limit"],
    folder: [parameter.at(-1), "in-folder"],
    values: [mode, parameter.at(-1)],
    "never-after": ["never-after", tool],
    "at-most": ["call-limit"],
    "no-repeat": ["no-repeat"],
    custom: ["rule"],
  }[kind];
  const stem = [subject, ...what].filter(Boolean).join("-").slice(0, 100);
  const taken = new Set(others.map(({ name }) => name));
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  return name;
}

export function ruleOf(form: RuleForm, others: readonly Rule[]): Rule {
  return {
    name: form.name.trim() || proposedName(form, others),
    tools: withTyped(form.tools, form.typedTools),
    when: form.when,
    action: form.action,
    ...(form.message.trim() !== "" && { message: form.message }),
  };
}
