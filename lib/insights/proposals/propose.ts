import { byFrequency, groupBy } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { seededRandom } from "../../base/random.ts";
import type { Embed, Tool } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import type { KeptConversation } from "../calls.ts";
import { createJudge, type Judge, type JudgedCall, type JudgedConversation } from "../judge.ts";
import type { Proposal } from "../schema.ts";
import { correctionsIn } from "./aliases.ts";
import { withProposals } from "./apply.ts";
import { FEWEST_FAILURES } from "./candidates.ts";
import { aliasChange, type Change, changeFor } from "./changes.ts";
import { type Observed, observe } from "./observe.ts";
import { countConversations, has, hasWorked } from "./pattern.ts";
import { searchPatterns } from "./search.ts";
import { type Replayed, replay } from "./trial.ts";

/** One conversation in three is held out of the search, to try its findings on. */
const HELD_OUT = 3;
/** There, a change must help in this many conversations, and this many times as often as it blocks a good call. */
const TRIAL = { fewestHelped: 2, helpedPerBlocked: 3 };
/** The share of the good calls that all proposals together may block, or in a small log their number. */
const MOST_BLOCKED = { share: 0.005, calls: 3 };
const MOST = { proposals: 10, aliases: 5, trials: 30 };

/**
 * The changes to a workspace that these conversations support, the most useful first. Each was mined from two thirds of
 * them, and its figures come from replaying the other third under the workspace with that change alone.
 */
export async function propose(
  conversations: readonly KeptConversation[],
  workspace: Workspace,
  { embed }: { embed?: Embed } = {},
): Promise<Proposal[]> {
  const judge = createJudge(workspace, { embed });
  const { mined, held } = split(await judge.judgeAll(conversations));
  const setting = { workspace, tools: toolsIn(conversations, judge) };
  const heldCalls = held.flatMap(({ calls }) => calls);
  const observed = observe(mined, judge);
  const allowance = (good: number) => Math.max(MOST_BLOCKED.calls, MOST_BLOCKED.share * good);
  const mayBlock = {
    mined: allowance(observed.filter(hasWorked).length),
    held: allowance(heldCalls.filter(({ verdict, result }) => verdict.ok && result === "ok").length),
  };
  const proposals: Proposal[] = [];
  const stopped = new Set<JudgedCall>();

  /** Adds the change if its trial bears it out. Only a rule leaves the calls of all other tools as they are. */
  async function offer(change: Change, tools: readonly string[]): Promise<boolean> {
    const isRule = change.edits.every(({ type }) => type === "set-rules");
    const isAffected = ({ verdict }: JudgedCall) =>
      !isRule || (verdict.ok && tools.includes(verdict.call.name));
    const affected = held.filter(({ calls }) => calls.some(isAffected));
    const alone = await replay(affected, withProposals(workspace, [change]), embed);
    const helped =
      change.kind === "alias" ? alone.repaired : alone.caught.filter(({ call }) => !stopped.has(call));
    const fewest = Math.max(TRIAL.fewestHelped, TRIAL.helpedPerBlocked * countConversations(alone.worked));
    if (countConversations(helped) < fewest) return false;
    // Once the catalog has enough of a log's tools, it is used to check the names of a log without definitions.
    const together = isRule
      ? alone
      : await replay(held, withProposals(workspace, [...proposals, change]), embed);
    const blocked = together.worked.filter(({ call }) => !stopped.has(call)).length;
    if (blocked > mayBlock.held) return false;
    mayBlock.held -= blocked;
    for (const { call } of [...alone.caught, ...together.worked]) stopped.add(call);
    proposals.push(proposalOf(change, alone, heldCalls));
    return true;
  }

  let remaining = observed;
  let explained: Observed[] = [];
  const tried = new Set<string>();
  async function offerNext(): Promise<boolean> {
    const taken = withProposals(workspace, proposals).rules.map(({ name }) => name);
    for (const pattern of taken.length < LIMITS.rules ? searchPatterns(remaining, explained) : []) {
      const change = changeFor(pattern, setting, observed, taken);
      const { tools } = pattern;
      const covered = new Set(
        remaining.filter(
          (call) => tools.includes(call.tool.name) && pattern.traits.every((trait) => has(call, trait)),
        ),
      );
      const blocked = [...covered].filter(hasWorked).length;
      if (blocked > mayBlock.mined || tried.has(change.id) || tried.size >= MOST.trials) continue;
      tried.add(change.id);
      if (!(await offer(change, tools))) continue;
      mayBlock.mined -= blocked;
      explained = [...explained, ...covered];
      remaining = remaining.filter((call) => !covered.has(call));
      return true;
    }
    return false;
  }
  while (proposals.length < MOST.proposals && (await offerNext()));

  const confirmed = correctionsIn(held, 1);
  const aliases = [...correctionsIn(mined, FEWEST_FAILURES)].filter(
    // The name of a tool that was only not on offer is no misspelling.
    ([name, tool]) => confirmed.get(name) === tool && !setting.tools.has(name),
  );
  for (const [tool, pairs] of [...groupBy(aliases, ([, tool]) => tool)].slice(0, MOST.aliases))
    await offer(
      aliasChange(
        tool,
        pairs.map(([name]) => name),
        setting,
      ),
      [tool],
    );

  const gainOf = ({ trial }: Proposal) => trial.caught + trial.repaired;
  return proposals.sort((first, second) => gainOf(second) - gainOf(first));
}

/** At random, but with each problem's conversations shared out evenly, so that a rare one has some on both sides. */
function split(all: readonly JudgedConversation[]): {
  mined: JudgedConversation[];
  held: JudgedConversation[];
} {
  const firstProblem = ({ calls }: JudgedConversation) => calls.find(({ problem }) => problem)?.problem;
  const dealt = [...groupBy(seededRandom("split").shuffled(all), firstProblem).values()].flat();
  const isHeld = (place: number) => place % HELD_OUT === 1;
  return {
    mined: dealt.filter((_, place) => !isHeld(place)),
    held: dealt.filter((_, place) => isHeld(place)),
  };
}

/** The tools that were on offer, as the workspace names them. */
function toolsIn(conversations: readonly KeptConversation[], judge: Judge): Map<string, Tool> {
  const bases = new Set(
    conversations.flatMap((each) =>
      [each, ...each.messages.filter(({ tools }) => tools)].map(({ tools }) => judge.basisOf(each, tools)),
    ),
  );
  return new Map([...bases].flatMap(({ config }) => config.tools.map((tool) => [tool.name, tool])));
}

function proposalOf(change: Change, replayed: Replayed, tried: readonly JudgedCall[]): Proposal {
  const { caught, worked, unanswered, repaired } = replayed;
  return {
    ...change,
    problems: byFrequency([...caught, ...repaired].flatMap(({ call }) => call.problem ?? [])),
    trial: {
      calls: tried.length,
      failed: tried.filter(({ result }) => result === "error").length,
      caught: caught.length,
      blocked: worked.length + unanswered.length,
      worked: worked.length,
      repaired: repaired.length,
    },
  };
}
