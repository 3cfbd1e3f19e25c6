import type { Command } from "commander";
import type { CheckOptions } from "./check.ts";

const HELP = `
A call is { "name", "arguments" }, with an optional "context", or is in the shape of OpenAI,
Anthropic, Gemini, Bedrock, MCP or the AI SDK. Give one, a list, JSON Lines, a model's reply or
a whole conversation. No tool is run.

The "meaning" intent matcher asks the endpoint in TOOLGATE_EMBEDDINGS_BASE_URL, with
TOOLGATE_EMBEDDINGS_MODEL and TOOLGATE_EMBEDDINGS_API_KEY.

Examples:
  $ echo '{"name": "git_staus", "arguments": {}}' | toolgate check tools.json
  $ toolgate check agent.workspace.json calls.jsonl --json
  $ toolgate check agent.workspace.json reply.json --objective "Commit it" --succeeded git_add

Exits with 0 when every call is accepted, 1 when one is rejected, and 2 for bad usage or input.`;

function parseNames(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("judge tool calls, and print the feedback that a model would get")
    .argument("<catalog>", "a workspace file, or tools in any format that lint reads")
    .argument("[calls]", "a file of calls; - for stdin", "-")
    .option("--policy <file>", "a policy to use in place of the workspace's or the default")
    .option("--objective <text>", "the user's message, which turns the intent rules on")
    .option("--previous-intent <rule>", "the rule to apply when the objective matches none")
    .option("--succeeded <tools>", "the tools that have already succeeded, separated by commas", parseNames)
    .option("--json", "print the verdicts, or an error, as JSON")
    .addHelpText("after", HELP)
    .action(async (catalog: string, calls: string, options: CheckOptions) =>
      (await import("./check.ts")).check(catalog, calls, options),
    );
}
