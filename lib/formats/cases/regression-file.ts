import * as z from "zod";
import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { configSchema, type IntentRule, type Policy, type Tool } from "../../validator/schema.ts";
import { type Case, caseSchema } from "../../workspace/cases.ts";
import { type IntentTest, workspaceSchema } from "../../workspace/schema.ts";
import { pinnedPolicy } from "../export-policy.ts";
import { type Failure, failure, schemaFailure } from "../failure.ts";
import type { Document } from "../syntax/document.ts";

const MARKER = "toolgate-cases";

/** Goes up only when an older release would misread a file. Version 2 added value cases and saved messages: without either, a file is 1. */
const LATEST_VERSION = 2;

const regressionSchema = configSchema
  .extend({
    name: z.string().optional(),
    /** The catalogs of cases from other projects. Any other case is scored against `tools`, under `intents`. */
    catalogs: z.record(z.string(), configSchema.shape.tools).default({}),
    cases: z.array(caseSchema.extend({ expected: caseSchema.shape.expected.unwrap() })),
    intentTests: workspaceSchema.shape.intentTests,
  })
  .superRefine(({ catalogs, cases }, context) => {
    cases.forEach(({ catalog }, index) => {
      if (catalog === undefined || Object.hasOwn(catalogs, catalog)) return;
      context.addIssue({
        code: "custom",
        path: ["cases", index, "catalog"],
        message: `There is no catalog '${catalog}'`,
      });
    });
  });

export type Regression = z.output<typeof regressionSchema>;

type RegressionSource = {
  name: string;
  tools: readonly Tool[];
  intents: readonly IntentRule[];
  policy: Policy;
  cases: readonly Case[];
  intentTests?: readonly IntentTest[];
  catalogs?: Readonly<Record<string, readonly Tool[]>>;
};

/** The labelled cases, with all that it takes to score them again. It holds nothing of how tools run. */
export function exportRegression({
  name,
  tools,
  intents,
  policy,
  cases,
  intentTests = [],
  catalogs = {},
}: RegressionSource): string {
  const labelled = cases.filter(({ expected }) => expected !== null);
  const hasValues = labelled.some(({ reference }) => reference);
  const hasMessages = intentTests.length > 0;
  const { valueThreshold, intentMatcher, exampleThreshold } = resolvePolicy(policy);
  const used = new Set(labelled.map(({ catalog }) => catalog));
  const file = regressionSchema.parse({
    name,
    tools,
    intents,
    policy: pinnedPolicy({
      ...policy,
      ...(hasValues && { valueThreshold }),
      ...(hasMessages && { intentMatcher, exampleThreshold }),
    }),
    catalogs: Object.fromEntries(Object.entries(catalogs).filter(([key]) => used.has(key))),
    cases: labelled,
    intentTests,
  });
  const foreign = Object.entries(file.catalogs).map(
    ([key, list]) => `${JSON.stringify(key)}: ${jsonList(list)}`,
  );
  const members = [
    `"format": "${MARKER}"`,
    `"version": ${hasValues || hasMessages ? LATEST_VERSION : 1}`,
    `"name": ${JSON.stringify(name)}`,
    `"policy": ${JSON.stringify(file.policy)}`,
    `"cases": ${jsonList(file.cases)}`,
    ...(hasMessages ? [`"intentTests": ${jsonList(file.intentTests)}`] : []),
    `"intents": ${jsonList(file.intents ?? [])}`,
    `"tools": ${jsonList(file.tools)}`,
    `"catalogs": ${indented("{", foreign, "}")}`,
  ];
  return `${indented("{", members, "}")}\n`;
}

/** One item a line keeps the file small, and its changes easy to review. */
function jsonList(items: readonly unknown[]): string {
  const lines = items.map((item) => stringifyExact(item));
  return indented("[", lines, "]");
}

function indented(open: string, members: readonly string[], close: string): string {
  return members.length === 0
    ? open + close
    : `${open}\n  ${members.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
}

export function isRegressionFile(value: unknown): value is JsonObject {
  return isJsonObject(value) && value.format === MARKER;
}

export function readRegressionFile(
  file: JsonObject,
  lineOf: Document["lineOf"],
): { ok: true; regression: Regression } | Failure {
  const version = z.int().min(1).safeParse(file.version).data;
  if (!version || version > LATEST_VERSION) {
    const message = version
      ? `This regression file is version ${version}, which only a newer Toolgate reads. Update Toolgate.`
      : "A regression file needs a `version`: a whole number from 1.";
    return failure(message, lineOf(["version"]));
  }
  const { data, error } = regressionSchema.safeParse(file);
  return data ? { ok: true, regression: data } : schemaFailure("This regression file", error, lineOf);
}
