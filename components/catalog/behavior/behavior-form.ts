import { stringifyExact } from "@/lib/base/json/exact.ts";
import type { Behavior, MockResponse } from "@/lib/workspace/schema.ts";
import { jsonText, parseJson, parseJsonObject } from "../json-text.ts";

const MOST_DELAY_MS = 600_000;
export const MOST_RESPONSES = 100;

export type ResponseForm = { when: string; fails: boolean; result: string; error: string; delay: string };

/** `responses` stay while another behaviour is chosen, so that looking at one does not lose them. */
export type BehaviorForm = {
  chosen: Exclude<Behavior, { type: "mock" }> | { type: "mock" } | { type: "none" };
  responses: ResponseForm[];
};

export function responseFormOf({ when, result, error, delayMs }: MockResponse): ResponseForm {
  return {
    when: stringifyExact(when) ?? "",
    fails: error !== undefined,
    result: jsonText(result),
    error: error ?? "",
    delay: String(delayMs ?? ""),
  };
}

export function behaviorFormOf(behavior: Behavior | undefined): BehaviorForm {
  return behavior?.type === "mock"
    ? { chosen: { type: "mock" }, responses: behavior.responses.map(responseFormOf) }
    : { chosen: behavior ?? { type: "none" }, responses: [] };
}

/** The response that a form describes, which holds only when there are no `errors`. */
export function readResponse(form: ResponseForm) {
  const when = parseJsonObject(form.when);
  const result = parseJson(form.fails ? "" : form.result);
  const delay = form.delay.trim();
  const isDelay = /^\d*$/.test(delay) && Number(delay) <= MOST_DELAY_MS;
  const response: MockResponse = {
    when: when.ok ? when.value : undefined,
    result: result.ok ? result.value : undefined,
    error: form.fails ? form.error : undefined,
    delayMs: delay === "" ? undefined : Number(delay),
  };
  const errors = {
    when: when.ok ? undefined : when.error,
    result: result.ok ? undefined : `${result.error}. Plain text goes in double quotes.`,
    delay: isDelay ? undefined : "A whole number, up to 600000.",
  };
  return { response, errors };
}

export function behaviorOf({ chosen, responses }: BehaviorForm): Behavior | undefined {
  if (chosen.type === "none") return undefined;
  return chosen.type === "mock"
    ? { type: "mock", responses: responses.map((form) => readResponse(form).response) }
    : chosen;
}

export function behaviorProblem({ chosen, responses }: BehaviorForm): string | undefined {
  const index = responses.findIndex((form) => Object.values(readResponse(form).errors).some(Boolean));
  return chosen.type === "mock" && index >= 0
    ? `Mock response ${index + 1} has an error, shown beside it.`
    : undefined;
}
