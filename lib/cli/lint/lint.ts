import { formatCount, plural } from "../../base/text.ts";
import { atLine } from "../../formats/failure.ts";
import { FORMAT_LABELS } from "../../formats/formats.ts";
import type { Confusion, Pair } from "../../lint/confusable.ts";
import type { IntentFinding, Severity } from "../../lint/findings.ts";
import { lintIntents } from "../../lint/intents.ts";
import { lintCatalog } from "../../lint/lint.ts";
import { schemaErrors } from "../../lint/schema-errors.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { textsFor, type Vectors } from "../../workspace/message-scores.ts";
import { CliError } from "../errors.ts";
import { type CatalogFile, embedderFor, readCatalog } from "../read-setup.ts";
import { type Line, printReport, styled, table } from "../terminal.ts";
import { vectorsOf } from "../vectors.ts";
import { LINT_CHECKS, type LintCheck } from "./checks.ts";

export type LintOptions = { failOn: Severity; ignore?: LintCheck[]; json?: boolean };

type CliFinding = { check: LintCheck; tool: string | null; message: string; pair?: Pair } & Partial<
  Pick<IntentFinding, "rule" | "other" | "examples">
>;

export async function lint(path: string, options: LintOptions): Promise<void> {
  const catalog = await readCatalog(path);
  const report = lintCatalog(catalog.tools);
  const examples = await lintExamples(catalog);
  const all: CliFinding[] = [
    ...unusable(catalog),
    ...report.confusion.pairs.map(confusable),
    ...report.findings,
    ...examples.findings,
  ];
  const checks = (Object.keys(LINT_CHECKS) as LintCheck[]).filter(
    (check) => !options.ignore?.includes(check),
  );
  const groups = checks
    .map((check) => ({ ...LINT_CHECKS[check], found: all.filter((finding) => finding.check === check) }))
    .filter(({ found }) => found.length > 0);
  const findings = groups.flatMap(({ severity, found }) => found.map((each) => ({ severity, ...each })));
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const ok = (options.failOn === "error" ? errors : findings.length) === 0;
  const { format, tools } = catalog;

  function lines(): Line[] {
    const size = formatCount(Number(report.tokens.total.toPrecision(2)));
    const counts = `${plural(errors, "error")} and ${plural(findings.length - errors, "warning")}`;
    return [
      ...groups.flatMap(({ severity, title, why, found }) => [
        [
          styled(severity === "error" ? "red" : "yellow", `${severity}: `),
          styled("bold", title),
          ` [${found[0]?.check}]`,
        ],
        [styled("dim", why)],
        ...table(found.map(rowOf)),
        [],
      ]),
      [
        styled(ok ? "green" : "red", findings.length === 0 ? "No findings" : counts),
        ` in ${plural(tools.length, "tool")} (${FORMAT_LABELS[format]}), about ${size} tokens a request.`,
      ],
      ...(ok || errors > 0
        ? []
        : [[styled("dim", "To let warnings pass, add --fail-on error or --ignore CHECK.")]]),
    ];
  }

  printReport(
    {
      ok,
      fields: { format, tools: tools.length, findings, tokens: report.tokens },
      warnings: [
        ...catalog.warnings,
        ...(checks.includes("overlap") ? examples.warnings : []),
        ...(checks.includes("confusable") ? caveats(report.confusion) : []),
      ],
      lines,
    },
    options,
  );
}

/** An import skips a tool whose schema does not compile, but a workspace or a configuration may hold one. */
function unusable({ skipped, tools, policy, intents }: CatalogFile): CliFinding[] {
  const check = "unusable";
  const unchecked = policy || intents ? tools : [];
  return [
    ...skipped.map(
      ({ name = null, line, reason }): CliFinding => ({ check, tool: name, message: atLine(line, reason) }),
    ),
    ...unchecked.flatMap(({ name, parameters = {} }) =>
      schemaErrors(parameters).map(
        ({ path, message }): CliFinding => ({ check, tool: name, message: `${message} (${path || "/"})` }),
      ),
    ),
  ];
}

/** The other checks need no model, so a missing embedder does not stop them. */
async function lintExamples({ intents = [], policy }: CatalogFile) {
  const warnings: string[] = [];
  let vectors: Vectors | undefined;
  try {
    const embed = embedderFor({ intents, policy });
    vectors = embed && (await vectorsOf(textsFor(intents, []), embed));
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    warnings.push(`Only identical examples were checked for overlap. ${error.message}`);
  }
  const findings = lintIntents(intents, { ...resolvePolicy(policy), vectors });
  return { findings: findings.map((finding): CliFinding => ({ tool: null, ...finding })), warnings };
}

function confusable(pair: Pair): CliFinding {
  return { check: "confusable", tool: pair.first, message: `Is like '${pair.second}'. ${pair.reason}`, pair };
}

function rowOf({ tool, rule, message, pair }: CliFinding): Line {
  if (!pair) return [tool ?? rule ?? "(no name)", message];
  const { first, second, score, reason, isReadWrite } = pair;
  return [first, second, score.toFixed(2), reason, isReadWrite ? styled("red", "read/write") : ""];
}

function caveats({ pairs, found, isExhaustive }: Confusion): string[] {
  return [
    ...(isExhaustive
      ? []
      : ["In a catalog this large, each name is compared only with its likeliest matches."]),
    ...(found > pairs.length
      ? [`Of ${plural(found, "confusable pair")}, the worst ${formatCount(pairs.length)} are listed.`]
      : []),
  ];
}
