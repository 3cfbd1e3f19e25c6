import type { Verdict } from "../schema.ts";
import { GATES, type Gate } from "../vocabulary.ts";
import { argumentsGate } from "./arguments.ts";
import { type CreateGate, type GateSetup, type Passage, rejectedAt } from "./gate.ts";
import { intentGate } from "./intent.ts";
import { nameGate } from "./name.ts";
import { orderGate } from "./order.ts";
import { rulesGate } from "./rules.ts";
import { valuesGate } from "./values.ts";

const CREATORS: Record<Gate, CreateGate> = {
  name: nameGate,
  intent: intentGate,
  arguments: argumentsGate,
  values: valuesGate,
  order: orderGate,
  rules: rulesGate,
};

/** Takes a call through the gates in the order of `GATES`. The first refusal is the verdict. */
export function createGates(setup: GateSetup): (passage: Passage) => Verdict {
  const gates = GATES.map((gate) => ({ gate, refusalOf: CREATORS[gate](setup) }));
  return (passage) => {
    for (const { gate, refusalOf } of gates) {
      const refusal = refusalOf(passage);
      if (refusal) return rejectedAt(gate, refusal, passage.repairs);
    }
    const { tool, repairs, warnings } = passage;
    return { ok: true, call: { name: tool.name, arguments: passage.arguments }, repairs, warnings };
  };
}
