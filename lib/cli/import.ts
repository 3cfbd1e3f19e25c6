import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError } from "commander";
import { messageIn } from "../base/json/error-message.ts";
import { parseJson, valueAt } from "../base/json/value.ts";
import { formatCount, plural } from "../base/text.ts";
import type { LogImport } from "../contract/insights.ts";
import { CliError } from "./errors.ts";
import type { LogFile } from "./log-files.ts";
import { printReport } from "./terminal.ts";

type ImportOptions = { url: URL; workspace: string; addTools?: boolean; json?: boolean };

const HELP = `
It sends TOOLGATE_TOKEN, if that is set. What the server has already is not
added again, so an import that broke off can simply be repeated. The exit code
is 1 if some files were no logs, and 2 if none was.

Examples:
  $ toolgate import logs/ --url http://127.0.0.1:3000 --workspace support-desk
  $ zcat today.jsonl.gz | toolgate import - --url "$URL" --workspace "$ID" --json`;

const ADVICE: Record<number, string> = {
  401: " Set TOOLGATE_TOKEN.",
  404: " Give the workspace's id, not its name: Insights shows the whole command under Logs.",
};

function parseUrl(given: string): URL {
  if (!URL.canParse(given) || !/^https?:\/\//i.test(given))
    throw new InvalidArgumentError("Use the server's address, such as http://127.0.0.1:3000.");
  return new URL(given.replace(/\/*$/, "/"));
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("send logs to a server's Insights")
    .argument("<paths...>", "log files, gzipped or not, folders of them, or - for standard input")
    .requiredOption("--url <url>", "the server's address", parseUrl)
    .requiredOption("--workspace <id>", "the workspace's id")
    .option("--add-tools", "add the logs' tools that its catalog lacks")
    .option("--json", "print the counts, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(importLogs);
}

async function importLogs(paths: string[], options: ImportOptions): Promise<void> {
  const { describeNotes, logFiles } = await import("./log-files.ts");
  const read = { files: 0, conversations: 0, calls: 0, skipped: 0 };
  const added = { conversations: 0, calls: 0, tools: 0 };
  const [warnings, refusals]: [string[], string[]] = [[], []];
  for (const file of await logFiles(paths)) {
    const reply = await send(file, options);
    if (typeof reply === "string") {
      refusals.push(`${file.name}: ${reply}`);
      continue;
    }
    read.files++;
    for (const key of ["conversations", "calls", "skipped"] as const) read[key] += reply[key];
    for (const key of ["conversations", "calls", "tools"] as const) added[key] += reply.added[key];
    warnings.push(...describeNotes(file.name, reply));
  }
  if (read.files === 0) throw new CliError("invalid-input", refusals[0] ?? "");

  const tools = added.tools > 0 ? `, and ${plural(added.tools, "tool")}` : "";
  const line = `Read ${plural(read.calls, "call")} in ${plural(read.conversations, "conversation")} from ${plural(read.files, "file")}. Added ${formatCount(added.calls)} that the server did not have${tools}.`;
  const report = {
    ok: refusals.length === 0,
    fields: { ...read, added },
    warnings: [...refusals, ...warnings],
  };
  printReport({ ...report, lines: () => [[line]] }, options);
}

/** Gives what the server read, or why the file is no log. `fetch` would keep a copy of the whole file. */
async function send(file: LogFile, { url, workspace, addTools }: ImportOptions): Promise<LogImport | string> {
  const address = new URL(`api/workspaces/${encodeURIComponent(workspace)}/logs`, url);
  address.searchParams.set("name", file.name.slice(-500));
  if (addTools) address.searchParams.set("tools", "add");
  const token = process.env.TOOLGATE_TOKEN;
  const headers = {
    "content-type": "application/octet-stream",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(address, {
    method: "POST",
    headers,
  });

  // The server may refuse before it has the whole file.
  const answered = once(request, "response") as Promise<[IncomingMessage]>;
  const [response] = await Promise.race([
    answered,
    pipeline(file.open(), request).then(() => answered),
  ]).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof CliError) throw error;
    throw new Error(
      `${url.origin} does not answer (${error.code ?? error.message}). Check that the server is running.`,
    );
  });
  const body = parseJson(await text(response));
  if (!request.writableEnded) request.destroy();
  if (response.statusCode === 200 && valueAt(body, ["added"])) return body as LogImport;
  const message =
    messageIn(body) ?? `It answered with status ${response.statusCode}, and is not a Toolgate server.`;
  if (response.statusCode === 400 || response.statusCode === 413) return message;
  throw new Error(`${url.origin}: ${message}${ADVICE[response.statusCode ?? 0] ?? ""}`);
}
