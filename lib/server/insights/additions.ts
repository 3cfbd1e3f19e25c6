import { canonicalJson, objectOr, parseJson } from "../../base/json/value.ts";
import type { RunSummary } from "../../contract/replies.ts";
import { readMessages } from "../../conversation/follow.ts";
import { callsOf, type ToolCall, withWholeReplies } from "../../conversation/message.ts";
import type { Timeline } from "../../events/timeline.ts";
import type { KeptConversation } from "../../insights/calls.ts";
import type { LoggedMessage } from "../../logs/log.ts";
import { wireNames } from "../../models/wire-names.ts";
import { readRequest } from "../../store/requests.ts";
import type { Database } from "../../store/tables.ts";
import { askedIn } from "../runs/agent-side.ts";
import { configOf, pastOf } from "../runs/carry-on.ts";
import { repliesOf } from "./run-messages.ts";

/** What a run adds to its conversation. */
export type Addition = {
  /** The key of the conversation that it carries on, and the key that it gives that. */
  follows: string | undefined;
  ends: string;
  /** All before it, for when that conversation is not stored, as for a run that was run again. */
  history(): Promise<KeptConversation>;
  /** The reply that it carries on, with the ids by which its results answer the calls. */
  echoed?: readonly ToolCall[];
  messages: LoggedMessage[];
  /** For its own calls, which come last. */
  recorded: NonNullable<KeptConversation["recorded"]>;
};

export function additionOf(db: Database, run: RunSummary, timeline: Timeline): Promise<Addition> {
  return (run.proxy ? proxied : played)(db, run, timeline);
}

/** A run of the Playground's, or an imported one. It names the run before it. */
async function played(db: Database, run: RunSummary, timeline: Timeline): Promise<Addition> {
  const { tools, instructions } = await configOf(db, run.id);
  const renamed = wireNames(
    tools.map(({ name }) => name),
    run.model.provider,
  );
  const names = new Map([...renamed].map(([name, onWire]) => [onWire, name]));
  function turnOf(each: Timeline) {
    const { messages, recorded } = repliesOf(run.id, each, (name) => names.get(name) ?? name);
    const said: LoggedMessage = { role: "user", text: each.start?.objective ?? each.start?.prompt ?? "" };
    return { messages: [said, ...messages], recorded };
  }
  const hasOwnTools =
    run.model.provider === "manual" && run.model.transcript ? run.model.transcript.hasOwnTools : run.imported;
  return {
    follows: run.previousId ?? undefined,
    ends: run.id,
    history: async () => ({
      ...(hasOwnTools ? { tools } : { isOwn: true }),
      messages: [
        { role: "system", text: instructions },
        ...(await pastOf(db, run)).flatMap((each) => turnOf(each).messages),
      ],
    }),
    ...turnOf(timeline),
  };
}

/** A request of an agent's. It repeats the reply that the request before it got, and brings that reply's results. */
async function proxied(db: Database, run: RunSummary, timeline: Timeline): Promise<Addition> {
  const request = await readRequest(db, run.id, 1);
  const sent = withWholeReplies(
    request ? askedIn(request).messages : readMessages(timeline.start?.prompt ?? ""),
  );
  const tools = request?.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parameters: objectOr(inputSchema),
  }));
  const { messages, recorded } = repliesOf(run.id, timeline, (name) => name);
  const known = sent.findLastIndex(({ role }) => role === "assistant") + 1;
  const history = sent.slice(0, known);
  const echoed = history.slice(-1).flatMap(callsOf);

  /** In enforce mode an agent gets our ids, with arguments that may be repaired. Otherwise it gets the model's own of both. */
  function keyOf(before: readonly LoggedMessage[], text: string, calls: readonly ToolCall[]): string {
    const marks = calls.map((call) =>
      run.proxy?.mode === "enforce" ? call.id : [call.name, parseJson(call.arguments) ?? null],
    );
    return canonicalJson([
      before.findLast(({ role }) => role === "user")?.text ?? null,
      calls.length > 0 ? marks.map(canonicalJson).sort() : text.replace(/\s/g, ""),
    ]);
  }
  const follows = known > 0 ? keyOf(history.slice(0, -1), history.at(-1)?.text ?? "", echoed) : undefined;
  const reply = messages.findLast(({ role }) => role === "assistant");
  // A request that got no reply leaves its conversation where it was, for the agent to try again.
  if (!reply)
    return {
      follows,
      ends: follows ?? run.id,
      history: async () => ({ tools, messages: history }),
      messages: [],
      recorded,
    };

  return {
    follows,
    ends: keyOf(
      sent,
      // A stream has the text of every attempt.
      request?.http?.body.stream ? timeline.steps.map(({ text }) => text).join("") : reply.text,
      // A valid call may have waited since an earlier attempt.
      messages.flatMap(callsOf).filter((_, at) => !recorded[at]?.stopped),
    ),
    history: async () => ({ tools, messages: history }),
    echoed: run.proxy?.mode === "observe" ? echoed : undefined,
    messages: [
      ...sent.slice(known),
      ...messages.map((each) => (each.role === "assistant" ? { ...each, tools } : each)),
    ],
    recorded,
  };
}
