import { stringifyExact } from "../../base/json/exact.ts";
import { clip, plural } from "../../base/text.ts";
import type { Message } from "../../conversation/message.ts";
import { modeEventsOf, type Timeline } from "../../events/timeline.ts";
import { messagesOf } from "../../run/history.ts";
import { rankTools } from "../../simulation/match-tool.ts";
import { asReply } from "./python/reply.ts";
import { byServer, dottedPath, type ToolModule } from "./python/tree.ts";

/** Past this much, tools are left for the code to discover. */
const LISTING_LENGTH = 24_000;
const MOST_SERVERS = 100;
const RECALLED_LENGTH = 4_000;

const RULES = `Answer by writing Python. Reply with one \`\`\`python block and nothing else.

- Each tool is a function in ./servers/<server>/<tool>.py. Import it and call it with keyword arguments. Calls are synchronous: no await.
- A call returns the tool's result. One that is rejected, denied or fails raises toolgate.ToolError.
- You MUST assign the answer, a str or a dict, to _result at the top level. Do NOT print() it.
- The standard library is there, with importlib, inspect and pathlib. There is no network, no subprocess and nothing to install.`;

const CALL_TEMPLATE = `from servers.SERVER import TOOL

_result = TOOL(parameter="value")`;

const DISCOVERY_TEMPLATE = `import importlib
import inspect
from pathlib import Path

lines = []
for path in sorted(Path("./servers").glob("*/[!_]*.py")):
    server = f"servers.{path.parent.name}"
    tool = getattr(importlib.import_module(server), path.stem)
    summary = inspect.getdoc(tool).splitlines()[0]
    lines.append(f"{len(lines) + 1}. {path.stem} (from {server}): {summary}")

_result = "Available tools:\\n" + ("\\n".join(lines) or "(none)")`;

export function systemPrompt(instructions: string, modules: readonly ToolModule[], request: string): string {
  const servers = [...byServer(modules).keys()];
  const listed = listing(modules, request);
  const unlisted = modules.length - listed.length;
  return [
    instructions,
    RULES,
    `To call a tool:\n${asReply(CALL_TEMPLATE)}`,
    `To list the tools:\n${asReply(DISCOVERY_TEMPLATE)}`,
    `Servers: ${servers.slice(0, MOST_SERVERS).join(", ") || "(none)"}${servers.length > MOST_SERVERS ? ", …" : ""}`,
    `<modules>\n${listed.join("\n")}\n</modules>`,
    unlisted > 0 &&
      `./servers holds ${plural(unlisted, "more tool")}. To look first, print what you find and leave _result unset: the output is sent back to you.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** As many tools as fit, those that share words with the request first. */
function listing(modules: readonly ToolModule[], request: string): string[] {
  const byTool = new Map(modules.map((module) => [module.tool, module]));
  const relevant = rankTools(request.slice(0, RECALLED_LENGTH), [...byTool.keys()]).map(
    ({ tool }) => byTool.get(tool) as ToolModule,
  );
  const lines: string[] = [];
  let room = LISTING_LENGTH;
  for (const module of new Set([...relevant, ...modules])) {
    const { description = "", parameters } = module.tool;
    const line = stringifyExact({
      module: dottedPath(module),
      description: clip(description, 400),
      parameters,
    });
    if (line.length > room) continue;
    room -= line.length;
    lines.push(line);
  }
  return lines;
}

/** The model never saw what its last code gave, so the next message opens with it. */
export function messagesWithResults(
  timelines: readonly Timeline[],
  shown: (name: string) => string,
): Message[] {
  return timelines.flatMap((timeline, index) => {
    const previous = timelines[index - 1];
    const result = previous && modeEventsOf(previous, "code-finished").at(-1)?.result;
    const recalled = result
      ? `<previous_result>\n${clip(result.text, RECALLED_LENGTH)}\n</previous_result>\n\n`
      : "";
    return messagesOf([timeline], shown).map((turn, at) =>
      at === 0 ? { ...turn, text: recalled + turn.text } : turn,
    );
  });
}
