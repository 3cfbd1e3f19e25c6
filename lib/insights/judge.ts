import { type AgentCatalog, ownCatalog } from "../agent/catalog.ts";
import { getOrCreate } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { RecentCache } from "../base/recent-cache.ts";
import { Conversation } from "../conversation/conversation.ts";
import { callsOf } from "../conversation/message.ts";
import {
  type Call,
  type Config,
  type Context,
  createValidator,
  type Embed,
  type Tool,
  type Validator,
  type Verdict,
} from "../validator/index.ts";
import { type CalledNames, fitsCatalog, namesCalledIn } from "./called-names.ts";
import { describeRepairs, followCalls, type KeptConversation, type LoggedCall } from "./calls.ts";

export type JudgedCall = LoggedCall & { verdict: Verdict };

/** A conversation with its calls' verdicts. */
export type JudgedConversation = { conversation: KeptConversation; calls: JudgedCall[] };

/** The tools by which a reply is judged. */
export type Basis = Pick<AgentCatalog, "config" | "conversationOf"> & {
  validator: Validator;
  /** Whose they are. Nobody's are only the names that were called. */
  whose: "log" | "workspace" | "nobody";
};

export type Judge = {
  /** Under the `meaning` matcher, it must be awaited before these conversations are judged. */
  prepare(conversations: readonly KeptConversation[]): Promise<void>;
  /** Each call, with the verdict that it would get under this workspace. */
  judge(conversation: KeptConversation): JudgedCall[];
  /** Prepares and judges any number of conversations. */
  judgeAll(conversations: readonly KeptConversation[]): Promise<JudgedConversation[]>;
  /** The calls of a conversation that is made of runs, with the verdicts that they really got. */
  recall(conversation: KeptConversation): LoggedCall[];
  basisOf(conversation: KeptConversation, tools?: readonly Tool[]): Basis;
};

type Options = {
  embed?: Embed;
  /** Suggestions for an invented value take most of its time. This gives them only for a problem's first call. */
  isBrief?: boolean;
};

const MOST_CACHED = 64;
/** A validator keeps only so many messages prepared. */
const MOST_PREPARED = 4_000;

/** Judges conversations under one workspace. It runs nothing. */
export function createJudge(workspace: Config, { embed, isBrief }: Options = {}): Judge {
  const validator = createValidator(workspace, { embed });
  const own: Basis = {
    config: workspace,
    validator,
    conversationOf: (messages) => new Conversation(validator.interpreter, messages),
    whose: "workspace",
  };
  const byTools = new WeakMap<readonly Tool[], Basis>();
  const byNames = new RecentCache<Basis>(MOST_CACHED);
  const explained = new RecentCache<boolean>(1_000);
  const fitting = new WeakMap<CalledNames, boolean>();
  const fits = (called: CalledNames) => fitsCatalog(called, workspace.tools, validator);

  function agentBasis(tools: readonly Tool[], whose: Basis["whose"]): Basis {
    const { config, conversationOf, toolbox } = ownCatalog(workspace, tools, embed);
    return { config, conversationOf, validator: toolbox.validator, whose };
  }

  function basisOf(conversation: KeptConversation, given = conversation.tools): Basis {
    const tools = given ?? conversation.messages.find((message) => message.tools)?.tools;
    if (tools?.length) return getOrCreate(byTools, tools, (each) => agentBasis(each, "log"));
    if (
      conversation.isOwn ||
      getOrCreate(fitting, conversation.called ?? namesCalledIn([conversation]), fits)
    )
      return own;
    const called = new Set(conversation.messages.flatMap(callsOf).map(({ name }) => name));
    const names = [...called].filter((name) => name.trim() && name.length <= LIMITS.toolNameLength).sort();
    const bare = () => names.slice(0, LIMITS.tools).map((name) => ({ name }));
    return getOrCreate(byNames, JSON.stringify(names), () => agentBasis(bare(), "nobody"));
  }

  function verdictOn({ check }: Validator, call: Call, context: Context): Verdict {
    const verdict = check(call, isBrief ? { ...context, isBrief } : context);
    if (!isBrief || verdict.ok || verdict.gate !== "values") return verdict;
    const place = `${call.name} ${verdict.issues[0]?.path}`;
    if (explained.get(place)) return verdict;
    explained.set(place, true);
    return check(call, context);
  }

  function judge(conversation: KeptConversation): JudgedCall[] {
    if (!hasCalls(conversation)) return [];
    const opening = basisOf(conversation);
    const soFar = opening.conversationOf([]);
    return followCalls(conversation, soFar, ({ tools }, calls) => {
      const basis = tools ? basisOf(conversation, tools) : opening;
      const context = soFar.context();
      return calls.map((call, place) => {
        const verdict = verdictOn(basis.validator, call, {
          ...context,
          alongside: calls.slice(0, place),
        });
        return {
          verdict,
          rejection: verdict.ok ? undefined : verdict,
          repair: verdict.ok ? describeRepairs(verdict.repairs) : undefined,
          unchecked: basis.whose === "nobody",
        };
      });
    });
  }

  function recall(conversation: KeptConversation): LoggedCall[] {
    const soFar = own.conversationOf([]);
    return followCalls(conversation, soFar, (_, calls) =>
      calls.map((_, place) => ({ ...conversation.recorded?.[soFar.calls.length + place], unchecked: false })),
    );
  }

  async function prepare(conversations: readonly KeptConversation[]): Promise<void> {
    if (validator.policy.intentMatcher === "words") return;
    const messages = conversations.filter(hasCalls).flatMap((each) => each.messages);
    await validator.prepare(messages.flatMap(({ role, text }) => (role === "user" ? text : [])));
  }

  async function judgeAll(conversations: readonly KeptConversation[]): Promise<JudgedConversation[]> {
    const judged: JudgedConversation[] = [];
    while (judged.length < conversations.length) {
      let messages = 0;
      const group = conversations.slice(judged.length, judged.length + MOST_PREPARED).filter((each, at) => {
        messages += each.messages.length;
        return at === 0 || messages <= MOST_PREPARED;
      });
      await prepare(group);
      for (const conversation of group) judged.push({ conversation, calls: judge(conversation) });
    }
    return judged;
  }

  return { prepare, judge, judgeAll, recall, basisOf };
}

function hasCalls({ messages }: KeptConversation): boolean {
  return messages.some((message) => callsOf(message).length > 0);
}
