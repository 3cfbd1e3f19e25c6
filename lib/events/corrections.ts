import { asText, parseJson, pointerKeys, valueAt } from "../base/json/value.ts";
import { acceptanceOf, rejectionOf } from "./attempts.ts";
import type { Attempt } from "./timeline.ts";

/** What a retry sent in the place of an invented value. `now` is missing when it left the argument out. */
export type Correction = { path: string; parameter: string; was: string; now?: string };

/** Whether a call tries a failed one again. A prerequisite, a lookup or a search for a missing file only answers it. */
export function isRetryOf({ proposed }: Attempt, failed: Attempt): boolean {
  const gate = rejectionOf(failed)?.gate;
  return (
    proposed.name === failed.proposed.name || gate === "name" || gate === "intent" || gate === "arguments"
  );
}

/** The invented values of a rejected call that its retry changed. */
export function correctionsBy(retry: Attempt, failed: Attempt): Correction[] {
  const { invented = [], references: alreadyKnown = [] } = rejectionOf(failed) ?? {};
  if (invented.length === 0 || !isRetryOf(retry, failed)) return [];
  const args = acceptanceOf(retry)?.call.arguments ?? parseJson(retry.proposed.arguments);
  if (args === undefined) return [];
  const sent = [...(retry.verdict?.references ?? []), ...(retry.verdict?.invented ?? [])];
  const before = new Set([...invented, ...alreadyKnown].map(({ path, value }) => `${path} ${value}`));
  // One argument may list several values, as in "a@x.com, b@x.com". The new ones pair up with the old in order.
  const fresh = sent.filter(({ path, value }) => !before.has(`${path} ${value}`));

  return invented.flatMap(({ path, parameter, value: was }) => {
    if (sent.some(({ value }) => value === was)) return [];
    const at = fresh.findIndex((each) => each.path === path);
    const whole = valueAt(args, pointerKeys(path));
    const now = at >= 0 ? fresh.splice(at, 1)[0]?.value : whole == null ? undefined : asText(whole);
    return now === was ? [] : [{ path, parameter, was, now }];
  });
}
