import type { JsonObject } from "../../base/json/value.ts";
import { numberOf } from "./numbers.ts";

/**
 * `result` is parsed JSON or text. It is `null`, with `ok: false`, for a call that has no result yet. `args` and
 * `result` may be getters: they are read only if a condition asks for them.
 */
export type CallFact = { name: string; args: JsonObject; ok: boolean; result: unknown };

/** What a condition can read. Conditions that are given the same object share one reading of it. */
export type Facts = Readonly<{
  tool: string;
  args: JsonObject;
  /** Reading it throws when the intent could not be told. */
  intent: string | null;
  calls(): readonly CallFact[];
}>;

/** JSON for the library. Objects become maps, since it takes one with a `constructor` key for a class. */
function fromJson(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  // An `ExactNumber`, which is a plain String object once it has been cloned.
  if (value instanceof String) return numberOf(String(value));
  if (Array.isArray(value)) return value.map(fromJson);
  const map = new Map<string, unknown>();
  for (const key of Object.keys(value)) {
    const member = (value as JsonObject)[key];
    if (member !== undefined) map.set(key, fromJson(member));
  }
  return map;
}

export const CALL_FIELDS = { name: "string", args: "map<string, dyn>", ok: "bool", result: "dyn" };

/** An earlier call for the library, converted only as far as it is read. */
export class LazyCall {
  #args: unknown;
  #result: unknown;
  readonly #call: CallFact;
  readonly name: string;
  readonly ok: boolean;

  constructor(call: CallFact) {
    this.#call = call;
    this.name = call.name;
    this.ok = call.ok;
  }

  get args() {
    this.#args ??= fromJson(this.#call.args);
    return this.#args;
  }
  get result() {
    this.#result ??= fromJson(this.#call.result);
    return this.#result;
  }
}

/** A condition's variables, converted when they are first read. */
export class Variables {
  readonly #facts: Facts;
  #args: unknown;
  #calls: LazyCall[] | undefined;
  readonly tool: string;
  /** The value of a macro's variable, when its body is evaluated alone. */
  _item: unknown;

  constructor(facts: Facts) {
    this.#facts = facts;
    this.tool = facts.tool;
  }

  get intent() {
    return this.#facts.intent;
  }
  get args() {
    this.#args ??= fromJson(this.#facts.args);
    return this.#args;
  }
  get calls() {
    this.#calls ??= this.#facts.calls().map((call) => new LazyCall(call));
    return this.#calls;
  }
}

const readings = new WeakMap<Facts, Variables>();

export function variablesOf(facts: Facts): Variables {
  if (!readings.has(facts)) readings.set(facts, new Variables(facts));
  return readings.get(facts) as Variables;
}
