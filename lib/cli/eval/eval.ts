import { plural } from "../../base/text.ts";
import type { CaseImport } from "../../formats/cases/entries.ts";
import { readMessages } from "../../formats/cases/messages.ts";
import { readCases } from "../../formats/cases/read.ts";
import type { Failure } from "../../formats/failure.ts";
import { describeSkipped } from "../../formats/read-import.ts";
import { isGood } from "../../tuning/lab/outcomes.ts";
import { subjectOf } from "../../workspace/case-subject.ts";
import type { Case } from "../../workspace/cases.ts";
import { messageCase } from "../../workspace/message-cases.ts";
import { textsFor } from "../../workspace/message-scores.ts";
import { CliError, orRefuse } from "../errors.ts";
import { readInput, requireOneStdin, warningsAbout } from "../input.ts";
import { embedderFor, readCatalog, readPolicy } from "../read-setup.ts";
import { printReport } from "../terminal.ts";
import { vectorsOf } from "../vectors.ts";
import type { Bounds } from "./limits.ts";
import { applyLimits } from "./limits.ts";
import { evaluationLines } from "./lines.ts";
import { evaluateCases, type ScoringSetup, scoringSetupOf } from "./score.ts";

export type EvalOptions = Bounds & { policy?: string; catalog?: string; json?: boolean };

const WHY_LEFT_OUT =
  "no label, a label that names no tool or rule, a name that is now a real tool's, or a message that its rule has as an example";

export async function evaluate(path: string, options: EvalOptions): Promise<void> {
  requireOneStdin(path, options.catalog, options.policy);
  const input = await readInput(path);
  const catalog = options.catalog === undefined ? undefined : await readCatalog(options.catalog);
  const policy = options.policy === undefined ? undefined : await readPolicy(options.policy);
  const read = orRefuse(input.name, readAnySubject(input.bytes, catalog?.intents ?? []));
  const recorded = read.regression && scoringSetupOf(read.regression);

  const needsTools = read.cases.some((item) => subjectOf(item) !== "values");
  const tools = catalog?.tools ?? recorded?.tools ?? (needsTools ? undefined : []);
  if (!tools) {
    const advice = "Name them with --catalog, or export a regression file from Tune.";
    throw new CliError(
      "invalid-usage",
      `${input.name} holds cases, but no tools or rules to score them against. ${advice}`,
    );
  }
  const setup = {
    tools,
    intents: catalog?.intents ?? recorded?.intents ?? [],
    others: recorded?.others ?? {},
    policy: policy ?? catalog?.policy ?? recorded?.policy,
  };
  const baseline = policy || catalog ? recorded : undefined;
  if (options.maxRegressions && !baseline) {
    const message =
      "--max-regressions needs a regression file, and a --policy or a --catalog to compare with it.";
    throw new CliError("invalid-usage", message);
  }

  const evaluation = evaluateCases(
    read.cases,
    await withVectors(setup, read.cases),
    baseline && (await withVectors(baseline, read.cases)),
  );
  if (evaluation.cases === 0) {
    const cause = read.cases.length === 0 ? "There is none." : `Each has ${WHY_LEFT_OUT}.`;
    throw new CliError("invalid-input", `${input.name}: No case can be scored. ${cause}`);
  }
  const unusable = read.cases.length - evaluation.cases;
  const notes = unusable > 0 ? [`Left out ${plural(unusable, "case")} with ${WHY_LEFT_OUT}.`] : [];
  const limits = applyLimits(options, evaluation);
  const ok =
    limits.length > 0
      ? limits.every((limit) => limit.ok)
      : evaluation.results.every(({ outcome }) => isGood(outcome));

  printReport(
    {
      ok,
      fields: { limits, leftOut: unusable + read.skipped.length, ...evaluation },
      warnings: [
        ...warningsAbout(input, [...read.skipped, ...read.warnings, ...notes]),
        ...(catalog
          ? [...warningsAbout(catalog, catalog.skipped.map(describeSkipped)), ...catalog.warnings]
          : []),
      ],
      lines: () => evaluationLines(evaluation, limits, ok),
    },
    options,
  );
}

/** Names and values with a regression file's messages, or else a file of messages alone, such as a workspace. */
function readAnySubject(bytes: Uint8Array, rules: readonly { name: string }[]): CaseImport | Failure {
  const read = readCases(bytes);
  if (read.ok)
    return { ...read, cases: [...read.cases, ...(read.regression?.intentTests.map(messageCase) ?? [])] };
  const messages = readMessages(
    bytes,
    rules.map(({ name }) => name),
  );
  // A reader that got as far as a line of its own has the better reason to refuse.
  return messages.ok || (messages.line && !read.line) ? messages : read;
}

async function withVectors(setup: ScoringSetup, cases: readonly Case[]): Promise<ScoringSetup> {
  const messages = cases.filter(({ isMessage }) => isMessage);
  const embed = messages.length > 0 ? embedderFor(setup) : undefined;
  return embed ? { ...setup, vectors: await vectorsOf(textsFor(setup.intents, messages), embed) } : setup;
}
