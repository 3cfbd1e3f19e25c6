import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Call, createValidator, type Tool } from "../../lib/validator/index.ts";
import { type Check, share } from "./check.ts";

type Row = {
  id: string;
  tools: Tool[];
  call: Call;
  valid: boolean;
  /** The same call with one argument spoiled, and where. */
  bad?: Call & { valid: boolean; path: string };
};

/** Each call is checked against its own row's tools, since one name can have several schemas. */
export const bfcl: Check = {
  title: "BFCL calls, repairs off",
  folder: "bfcl",
  run(folder) {
    const lines = readFileSync(join(folder, "calls.jsonl"), "utf8").split("\n").filter(Boolean);
    const verdicts = lines.flatMap((line) => {
      const { id, tools, call, valid, bad }: Row = JSON.parse(line);
      const { check } = createValidator({ tools, policy: { repairArguments: false } });
      const own = { id, valid, verdict: check(call), path: undefined };
      return bad
        ? [own, { id: `${id} (spoiled)`, valid: bad.valid, verdict: check(bad), path: bad.path }]
        : [own];
    });

    // A call that is refused for another reason than its schema would agree only by chance.
    const wrong = verdicts.filter(({ valid, verdict }) =>
      valid ? !verdict.ok : verdict.ok || verdict.code !== "invalid-arguments",
    );
    const spoiled = verdicts.filter(({ path }) => path !== undefined);
    const unplaced = spoiled.filter(
      ({ verdict, path }) => verdict.ok || !verdict.issues.some((issue) => issue.path === path),
    );
    return {
      figures: [
        `${share(verdicts.length - wrong.length, verdicts.length)} verdicts agree`,
        `${share(spoiled.length - unplaced.length, spoiled.length)} spoiled calls are faulted at the right path`,
      ],
      disagreements: [
        ...wrong.map(({ id, verdict }) => `${id}: ${verdict.ok ? "accepted" : verdict.feedback}`),
        ...unplaced.map(({ id, path }) => `${id}: no issue at ${path}`),
      ],
    };
  },
};
