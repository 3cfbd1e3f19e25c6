import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError } from "commander";
import { messageIn } from "../base/json/error-message.ts";
import { parseJson, valueAt } from "../base/json/value.ts";
import { formatCount, plural } from "../base/text.ts";
import type { FileNotes, LogImport } from "../contract/insights.ts";
import { nameOfLog } from "../logs/file-names.ts";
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
  const files = await logFiles(paths);
  const { files: noted, added, ...counts } = await send(files, options);
  const { logs, warnings, skipped } = describeNotes(
    files.map(({ name }, at) => ({ name, notes: noted[at] as FileNotes })),
  );
  const read = { files: logs.length, ...counts, skipped };
  const tools = added.tools > 0 ? `, and ${plural(added.tools, "tool")}` : "";
  const line = `Read ${plural(read.calls, "call")} in ${plural(read.conversations, "conversation")} from ${plural(read.files, "file")}. Added ${formatCount(added.calls)} that the server did not have${tools}.`;
  const ok = logs.length === files.length;
  printReport({ ok, fields: { ...read, added }, warnings, lines: () => [[line]] }, options);
}

async function* formOf(files: readonly LogFile[], boundary: string): AsyncIterable<string | Uint8Array> {
  for (const { open } of files) {
    yield `--${boundary}\r\ncontent-disposition: form-data; name="file"; filename="log"\r\n\r\n`;
    yield* open();
    yield "\r\n";
  }
  yield `--${boundary}--\r\n`;
}

/** `fetch` would keep a copy of all that it sends. */
async function send(
  files: readonly LogFile[],
  { url, workspace, addTools }: ImportOptions,
): Promise<LogImport> {
  const boundary = randomUUID();
  const address = new URL(`api/workspaces/${encodeURIComponent(workspace)}/logs`, url);
  address.searchParams.set("name", nameOfLog(files.map(({ name }) => name)));
  if (addTools) address.searchParams.set("tools", "add");
  const token = process.env.TOOLGATE_TOKEN;
  const headers = {
    "content-type": `multipart/form-data; boundary=${boundary}`,
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(address, {
    method: "POST",
    headers,
  });

  // The server may refuse before it has it all.
  const answered = once(request, "response") as Promise<[IncomingMessage]>;
  const [response] = await Promise.race([
    answered,
    pipeline(formOf(files, boundary), request).then(() => answered),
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
  if (response.statusCode === 400 || response.statusCode === 413)
    throw new CliError("invalid-input", message);
  throw new Error(`${url.origin}: ${message}${ADVICE[response.statusCode ?? 0] ?? ""}`);
}
