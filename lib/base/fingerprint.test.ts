import { expect, test } from "vitest";
import { FingerprintCounts, fingerprint } from "./fingerprint.ts";

test("near texts and chains get different fingerprints, which can be counted", () => {
  const counts = new FingerprintCounts();
  const keys = Array.from({ length: 100_000 }, (_, at) =>
    fingerprint(`call_${at % 500}`, fingerprint(`${Math.floor(at / 500)}`)),
  );
  expect(keys.every(Number.isSafeInteger)).toBe(true);
  expect(keys.filter((key) => counts.add(key) > 0)).toEqual([]);
  expect([counts.add(keys[7]), counts.get(keys[7]), counts.get(fingerprint("other"))]).toEqual([1, 2, 0]);
  expect(fingerprint("b", fingerprint("a"))).not.toBe(fingerprint("", fingerprint("ab")));
});
