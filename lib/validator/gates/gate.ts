import type { JsonObject } from "../../base/json/value.ts";
import type { Interpreter } from "../../conversation/conversation.ts";
import type { Catalog } from "../catalog.ts";
import type { Intent } from "../intents/classifier.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type {
  Call,
  Context,
  InventedValue,
  Issue,
  KnownValue,
  Rejected,
  Repair,
  Rule,
  Suggestion,
  Tool,
} from "../schema.ts";
import type { Gate } from "../vocabulary.ts";

/** What applies to an agent's request, besides the workspace's rules and the schemas of the request's own tools. */
export type RequestLimits = {
  /** By tool, a second schema that its arguments' values must fit. */
  extraSchemas?: ReadonlyMap<string, JsonObject>;
  /** The only tools that may be called, by the request's `tool_choice`. */
  callable?: readonly string[];
};

/** What a gate is made from, once for each validator. */
export type GateSetup = Pick<RequestLimits, "extraSchemas"> & {
  /** The catalog's names of those tools. */
  callable?: ReadonlySet<string>;
  catalog: Catalog;
  policy: ResolvedPolicy;
  rules: readonly Rule[];
  interpreter: Interpreter;
  suggest(name: string, context: Context): Suggestion[];
};

/** A call on its way through the gates. Each gate adds what it finds, for those after it. */
export type Passage = {
  readonly call: Call;
  readonly context: Context;
  readonly intent: Intent;
  /** Until the name gate finds the catalog's tool, a stand-in that takes any arguments. */
  tool: Tool;
  arguments: JsonObject;
  repairs: Repair[];
  warnings: Issue[];
  /** The gates that had something to check. Each adds itself, and only these are shown as passed. */
  readonly checked: Gate[];
  /** The references that the conversation has given, and those that it has not. */
  readonly references: KnownValue[];
  invented?: InventedValue[];
  unchecked?: string[];
};

export type Refusal = Pick<Rejected, "code" | "feedback"> &
  Partial<Pick<Rejected, "rule" | "suggestions" | "issues" | "retryable">>;

/** A gate that the policy has turned off is still asked, since it may have something to add to the passage. */
export type CreateGate = (setup: GateSetup) => (passage: Passage) => Refusal | undefined;

export function rejectedAt(gate: Gate, refusal: Refusal, repairs: Repair[] = []): Rejected {
  return { ok: false, gate, suggestions: [], issues: [], retryable: true, repairs, ...refusal };
}
