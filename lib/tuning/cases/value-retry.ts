import { LIMITS } from "../../base/limits.ts";
import { acceptanceOf, answerTo, rejectionOf, successOf } from "../../events/attempts.ts";
import type { Attempt, Step, Timeline } from "../../events/timeline.ts";
import type { InventedValue, KnownValue } from "../../validator/schema.ts";
import { standsIn } from "../../workspace/value-cases.ts";

/**
 * The label that a later, successful call to the same tool proposes for an invented value: the value that it
 * used instead, or none at all if that came only from a lookup, since nothing could have been suggested then.
 */
export function labelFromRetry(
  invented: InventedValue,
  failed: Attempt,
  { steps, start }: Timeline,
): string[] | undefined {
  const at = steps.findIndex(({ attempts }) => attempts.includes(failed));
  const [before, after] = [steps.slice(0, at), steps.slice(at)];
  const retry = retryOf(failed, after);
  const used = retry && replacementOf(invented, failed, retry);
  if (!used || used.value.length > LIMITS.toolNameLength) return undefined;

  const ranked = invented.candidates.find(({ name }) => name.toLowerCase() === used.value.toLowerCase());
  if (ranked) return [ranked.name];
  const gave = (some: readonly Step[]): boolean =>
    some.some(({ attempts }) =>
      attempts.some(
        (each) => each !== retry && successOf(each) && standsIn(answerTo(each)?.text ?? "", used.value),
      ),
    );
  const untilRetry = after.slice(
    0,
    after.findIndex(({ attempts }) => attempts.includes(retry)),
  );
  const wasLookedUp = gave(untilRetry) && !gave(before) && !standsIn(start?.prompt ?? "", used.value);
  return wasLookedUp ? [] : [used.value];
}

/** The linked retry. Without a link, the second of two mails that were rejected goes with the second that succeeds. */
function retryOf(failed: Attempt, [own, ...later]: readonly Step[]): Attempt | undefined {
  const isSameTool = ({ proposed }: Attempt): boolean => proposed.name === failed.proposed.name;
  const rejected = own?.attempts.filter((each) => isSameTool(each) && rejectionOf(each)) ?? [];
  const succeeded = later
    .flatMap(({ attempts }) => attempts)
    .filter((each) => isSameTool(each) && acceptanceOf(each) && successOf(each));
  const linked = succeeded.find(({ proposed }) => proposed.retryOf === failed.proposed.callId);
  return linked ?? succeeded[rejected.indexOf(failed)];
}

/** The one new reference in the invented value's place, or failing that in the same list. */
function replacementOf({ path }: InventedValue, failed: Attempt, retry: Attempt): KnownValue | undefined {
  const listOf = (pointer: string): string => pointer.replace(/\/\d+(?=\/|$)/g, "");
  const inList = (all: readonly KnownValue[] = []) =>
    all.filter((each) => listOf(each.path) === listOf(path));
  const kept = new Set(inList(rejectionOf(failed)?.references).map(({ value }) => value));
  const fresh = inList(acceptanceOf(retry)?.references).filter(({ value }) => !kept.has(value));
  const inPlace = fresh.filter((each) => each.path === path);
  return [inPlace, fresh].find(({ length }) => length === 1)?.[0];
}
