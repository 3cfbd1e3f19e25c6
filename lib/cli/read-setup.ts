import { describeProblems } from "../base/describe-problems.ts";
import { isJsonObject } from "../base/json/value.ts";
import { isRegressionFile, readRegressionFile } from "../formats/cases/regression-file.ts";
import type { Skipped } from "../formats/catalog/collector.ts";
import { decode } from "../formats/decode.ts";
import { type Failure, failure } from "../formats/failure.ts";
import type { Format } from "../formats/formats.ts";
import { type Document, readDocuments } from "../formats/read-document.ts";
import { readImport } from "../formats/read-import.ts";
import { isWorkspaceFile, readWorkspaceFile } from "../formats/workspace-file.ts";
import { configuredEndpoint, endpointEmbedder } from "../models/embeddings/endpoint.ts";
import { EmbeddingError } from "../models/embeddings/error.ts";
import type { Embed } from "../validator/index.ts";
import {
  configSchema,
  type IntentRule,
  type Policy,
  policySchema,
  type Rule,
  type Tool,
} from "../validator/schema.ts";
import type { Workspace } from "../workspace/schema.ts";
import { CliError, orRefuse } from "./errors.ts";
import { type Input, readInput, warningsAbout } from "./input.ts";

/** Tools, with the rules and the policy when their file has them. */
export type CatalogFile = {
  name: string;
  format: Format;
  tools: Tool[];
  intents?: IntentRule[];
  rules?: Rule[];
  policy?: Policy;
  /** All of it, if it is a workspace file. */
  workspace?: Workspace;
  skipped: Skipped[];
  warnings: string[];
};

/** Reads tools in any format, a workspace file, or the `{ tools, intents, rules, policy }` of `createValidator`. */
export async function readCatalog(path: string): Promise<CatalogFile> {
  const input = await readInput(path);
  const { name } = input;
  const { format, tools, skipped, warnings, workspace } = orRefuse(name, readImport(input.bytes));
  const config = workspace ? undefined : configIn(input);
  if (config) return { name, format: "toolgate", ...config, skipped: [], warnings: [] };
  const { intents, rules, policy } = workspace ?? {};
  return {
    name,
    format,
    tools,
    intents,
    rules,
    policy,
    workspace,
    skipped,
    warnings: warningsAbout(input, warnings),
  };
}

/** Reads a `createValidator` configuration. `readImport` would drop its intents and policy, and so change verdicts. */
function configIn({ name, bytes }: Input) {
  const { text } = orRefuse(name, decode(bytes));
  const read = /intents|rules|policy/.test(text) ? readDocuments(text) : undefined;
  const value = read?.ok && read.documents.length === 1 ? read.documents[0]?.value : undefined;
  if (
    !isJsonObject(value) ||
    !("tools" in value && ("intents" in value || "rules" in value || "policy" in value))
  )
    return undefined;
  const { data, error } = configSchema.safeParse(value);
  return (
    data ?? orRefuse<never>(name, failure(`This configuration is not valid. ${describeProblems(error)}`))
  );
}

/** Reads a policy as Tune exports it, or takes the one in a workspace file or a regression file. */
export async function readPolicy(path: string): Promise<Policy> {
  const { name, bytes } = await readInput(path);
  const { documents } = orRefuse(name, readDocuments(orRefuse(name, decode(bytes)).text));
  return orRefuse(name, policyIn(documents)).policy;
}

function policyIn([first, second]: readonly Document[]): { ok: true; policy: Policy } | Failure {
  if (!first || second) return failure("A policy is one object, and this holds more.", second?.lineOf([]));
  const { value, lineOf } = first;
  if (isWorkspaceFile(value)) {
    const read = readWorkspaceFile(value, lineOf);
    return read.ok ? { ok: true, policy: read.workspace.policy } : read;
  }
  if (isRegressionFile(value)) {
    const read = readRegressionFile(value, lineOf);
    return read.ok ? { ok: true, policy: read.regression.policy ?? {} } : read;
  }
  const { data, error } = policySchema.safeParse(isJsonObject(value) ? (value.policy ?? value) : value);
  return data
    ? { ok: true, policy: data }
    : failure(`This is not a valid policy. ${describeProblems(error)}`);
}

/**
 * The endpoint that the environment names, if these rules need an embedder under this policy.
 * @throws {CliError} when they need one and none is named.
 */
export function embedderFor({ intents, policy }: Pick<CatalogFile, "intents" | "policy">): Embed | undefined {
  if (policy?.intentMatcher !== "meaning" || !intents?.some(({ examples }) => examples?.length))
    return undefined;
  try {
    const endpoint = configuredEndpoint(process.env);
    if (endpoint) return endpointEmbedder(endpoint);
  } catch (error) {
    throw error instanceof EmbeddingError ? new CliError("invalid-usage", error.message) : error;
  }
  throw new CliError(
    "invalid-usage",
    "The intent matcher is 'meaning', which needs an embedder: set TOOLGATE_EMBEDDINGS_BASE_URL and TOOLGATE_EMBEDDINGS_MODEL.",
  );
}
