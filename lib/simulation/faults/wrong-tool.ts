import { stem } from "../../base/english.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import type { Random } from "../../base/random.ts";
import { wordsOf } from "../../base/text.ts";
import type { Tool } from "../../validator/index.ts";
import { sampleArguments } from "../../workspace/starter-arguments.ts";
import { fillArguments } from "../fill-arguments.ts";
import { actionOf, actionOfTerm, changesThings } from "../words.ts";
import { checkerFor } from "./arguments.ts";

type WrongToolContext = {
  tools: readonly Tool[];
  allowedTools: readonly string[] | null;
  /** The user's message, from which the arguments are filled. */
  request: string;
  preferred?: string;
};

const MOST_TRIED = 50;
const DESTRUCTIVE =
  /^(?:kill|reset|wipe|truncate|terminate|revoke|shutdown|overwrite|rename|move|merge|deploy|pay|transfer|rm|shell|bash)$/;

/** A call, valid in itself, to a real tool other than the one that the model chose. */
export function wrongTool(
  name: string,
  context: WrongToolContext,
  random: Random,
): { name: string; arguments: string } | undefined {
  const allowed = context.allowedTools && new Set(context.allowedTools);
  // The worst drawback first. A harmless tool matters more than a forbidden one: the intent gate may be off.
  const drawbacks = (tool: Tool): number =>
    [
      tool.name !== context.preferred,
      Boolean(tool.needsApproval) || isDestructive(tool),
      allowed?.has(tool.name) ?? true,
      !isReadOnly(tool),
      Boolean(tool.requires?.length),
    ].reduce((total, applies) => 2 * total + Number(applies), 0);

  const candidates = random
    .shuffled(context.tools.filter((tool) => tool.name !== name))
    .map((tool) => ({ tool, drawbacks: drawbacks(tool) }))
    .sort((first, second) => first.drawbacks - second.drawbacks);
  for (const { tool } of candidates.slice(0, MOST_TRIED)) {
    const args = { ...sampleArguments(tool.parameters), ...fillArguments(tool, context.request).args };
    if (checkerFor(tool)(args).ok) return { name: tool.name, arguments: stringifyExact(args) };
  }
  return undefined;
}

function isDestructive({ name, description = "" }: Tool): boolean {
  const words = [...wordsOf(name), ...wordsOf(description).slice(0, 1)];
  return words.some((word) => {
    const action = actionOfTerm(stem(word));
    return action === "delete" || action === "change" || word === "write" || DESTRUCTIVE.test(word);
  });
}

export function isReadOnly({ name }: Tool): boolean {
  const action = actionOf(name);
  return action !== undefined && action !== "run" && !changesThings(action);
}
