import { plural } from "../../base/text.ts";
import { readCases } from "../../formats/cases/read.ts";
import { describeSkipped } from "../../formats/read-import.ts";
import { isGood } from "../../tuning/lab/outcomes.ts";
import { subjectOf } from "../../workspace/case-subject.ts";
import { CliError, orRefuse } from "../errors.ts";
import { readInput, requireOneStdin, warningsAbout } from "../input.ts";
import { readCatalog, readPolicy } from "../read-setup.ts";
import { printReport } from "../terminal.ts";
import type { Bounds } from "./limits.ts";
import { applyLimits } from "./limits.ts";
import { evaluationLines } from "./lines.ts";
import { evaluateCases, setupOf } from "./score.ts";

export type EvalOptions = Bounds & { policy?: string; catalog?: string; json?: boolean };

const WHY_LEFT_OUT =
  "no label, a label that names no tool of the catalog, or a name that is now a real tool's";

export async function evaluate(path: string, options: EvalOptions): Promise<void> {
  requireOneStdin(path, options.catalog, options.policy);
  const input = await readInput(path);
  const read = orRefuse(input.name, readCases(input.bytes));
  const recorded = read.regression && setupOf(read.regression);
  const catalog = options.catalog === undefined ? undefined : await readCatalog(options.catalog);
  const policy = options.policy === undefined ? undefined : await readPolicy(options.policy);

  const needsTools = read.cases.some((item) => subjectOf(item) === "names");
  const tools = catalog?.tools ?? recorded?.tools ?? (needsTools ? undefined : []);
  if (!tools) {
    const advice = "Name them with --catalog, or export a regression file from Tune.";
    throw new CliError(
      "invalid-usage",
      `${input.name} holds cases, but no tools to score them against. ${advice}`,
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

  const evaluation = evaluateCases(read.cases, setup, baseline);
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
