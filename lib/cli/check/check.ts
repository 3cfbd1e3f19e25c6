import { stringifyExact } from "../../base/json/exact.ts";
import { clip, formatCount, plural } from "../../base/text.ts";
import { asksApproval } from "../../events/findings.ts";
import { describeSkipped } from "../../formats/read-import.ts";
import { createValidator } from "../../validator/index.ts";
import { CliError, orRefuse } from "../errors.ts";
import { readInput, requireOneStdin, warningsAbout } from "../input.ts";
import { embedderFor, readCatalog, readPolicy } from "../read-setup.ts";
import { type Line, printReport, styled, table } from "../terminal.ts";
import { type CheckedCall, judgeCalls } from "./judge-calls.ts";
import { readCalls } from "./read-calls.ts";

export type CheckOptions = {
  policy?: string;
  objective?: string;
  previousIntent?: string;
  succeeded?: string[];
  json?: boolean;
};

type Result = CheckedCall & { needsApproval: boolean };

export async function check(catalogPath: string, callsPath: string, options: CheckOptions): Promise<void> {
  requireOneStdin(catalogPath, callsPath, options.policy);
  const catalog = await readCatalog(catalogPath);
  const { tools, intents = [], rules } = catalog;
  const policy = options.policy === undefined ? catalog.policy : await readPolicy(options.policy);
  const { objective, previousIntent, succeeded } = options;
  if (previousIntent !== undefined && !intents.some(({ name }) => name === previousIntent))
    throw new CliError("invalid-usage", `${catalog.name} has no intent rule '${previousIntent}'.`);
  const unknown = succeeded?.find((name) => !tools.some((tool) => tool.name === name));
  if (unknown !== undefined) throw new CliError("invalid-usage", `${catalog.name} has no tool '${unknown}'.`);
  const input = await readInput(callsPath);
  const { conversations, warnings } = orRefuse(input.name, readCalls(input.bytes));

  const guarded = new Set(tools.filter(({ needsApproval }) => needsApproval).map(({ name }) => name));
  const validator = createValidator(
    { tools, intents, rules, policy },
    { embed: embedderFor({ intents, policy }) },
  );
  const earlier = { objective, previousIntent, succeeded };
  const results = (await judgeCalls(validator, conversations, earlier)).map((judged) => ({
    ...judged,
    needsApproval: judged.verdict.ok ? guarded.has(judged.verdict.call.name) : asksApproval(judged.verdict),
  }));
  const accepted = results.filter(({ verdict }) => verdict.ok).length;
  const rejected = results.length - accepted;

  function lines(): Line[] {
    const headings = table(results.map(headingOf));
    const held = results.filter(({ verdict, needsApproval }) => !verdict.ok && needsApproval).length;
    const untilApproved = held > 0 ? ` (${formatCount(held)} only until approved)` : "";
    const counts = `${formatCount(accepted)} accepted, ${formatCount(rejected)} rejected${untilApproved}`;
    return [
      ...results.flatMap((result, index) => {
        const details = detailsOf(result);
        return [
          headings[index] as Line,
          ...details,
          ...(details.length > 0 || index === results.length - 1 ? [[]] : []),
        ];
      }),
      [`${plural(results.length, "call")}: `, styled(rejected > 0 ? "red" : "green", counts), "."],
    ];
  }

  printReport(
    {
      ok: rejected === 0,
      fields: { accepted, rejected, results },
      warnings: [
        ...warningsAbout(catalog, catalog.skipped.map(describeSkipped)),
        ...catalog.warnings,
        ...warningsAbout(input, warnings),
      ],
      lines,
    },
    options,
  );
}

function headingOf({ line, call, intent, verdict, needsApproval }: Result): Line {
  const notes = [
    !verdict.ok && `${verdict.gate} gate: ${verdict.code}`,
    !verdict.ok && verdict.rule !== undefined && `rule: ${clip(verdict.rule, 100)}`,
    !verdict.ok && !verdict.retryable && "not retryable",
    verdict.ok && needsApproval && "needs approval",
    intent !== null && `intent: ${intent}`,
  ];
  return [
    styled("dim", `line ${line}`),
    verdict.ok
      ? styled("green", "accepted")
      : needsApproval
        ? styled("yellow", "held")
        : styled("red", "rejected"),
    styled("bold", clip(call.name, 100)),
    notes.filter(Boolean).join(", "),
  ];
}

function detailsOf({ verdict }: Result): Line[] {
  const repairs = verdict.repairs.map((repair) => noteOf("repaired", repair));
  if (!verdict.ok && asksApproval(verdict))
    return [...repairs, ...verdict.issues.map((issue) => noteOf("because", issue))];
  if (!verdict.ok)
    return [...repairs, ...verdict.feedback.split("\n").map((text) => [styled("dim", "    │ "), text])];
  const { name, arguments: mended } = verdict.call;
  return [
    ...repairs,
    ...(repairs.length > 0
      ? [noteOf("runs as", { path: "", message: `${name} ${clip(stringifyExact(mended), 500)}` })]
      : []),
    ...verdict.warnings.map((warning) => noteOf("warning", warning)),
  ];
}

function noteOf(label: string, { path, message }: { path: string; message: string }): Line {
  return ["    ", styled("yellow", label.padEnd(10)), path && `${path}: `, message];
}
