import { readFileSync } from "node:fs";
import { isSame, parseJson } from "../../lib/base/json/value.ts";
import { rejectionOf } from "../../lib/events/attempts.ts";
import { importCatalog } from "../../lib/exports/formats.ts";
import { createValidator, type Tool, type Verdict } from "../../lib/exports/toolgate.ts";
import { type Check, share } from "./check.ts";
import { throughImport, withProxy, withScratchServer } from "./ways.ts";

type Call = { name: string; arguments: unknown };

export type Fault = {
  id: string;
  tools: Tool[];
  call?: Call;
  reply?: string;
  chunks?: object[];
  upstreamError?: { status: number; body: unknown };
  file?: { as: "catalog" | "transcript"; text: string };
  /** `ok` is `true` when the call goes on, `false` when it is rejected, and `null` when it stays text. */
  expect: {
    ok: boolean | null;
    call?: Call;
    gate?: string;
    feedbackHas?: string[];
    textLacks?: string[];
    imported?: Record<string, number>;
  };
};

/** The calls that went on, the text that the reader got, and the first rejection with what the model was told. */
type Outcome = { calls: Call[]; text?: string; gate?: string; feedback?: string };

export const reportedFaults: Check = {
  title: "Faults from public reports",
  folder: "more-faults.jsonl",
  run: (file) =>
    withScratchServer(async () => {
      const faults = readFaults(file);
      const disagreements: string[] = [];
      let handled = 0;
      for (const fault of faults) {
        const problems = await problemsWith(fault).catch((error: Error) => [`${fault.id}: ${error.message}`]);
        disagreements.push(...problems);
        if (problems.length === 0) handled++;
      }
      return { figures: [`${share(handled, faults.length)} are handled as expected`], disagreements };
    }),
};

export function readFaults(file: string | URL): Fault[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** How Toolgate departs from what a fault expects, if it does. */
export async function problemsWith(fault: Fault): Promise<string[]> {
  const { id, tools, call, file, expect } = fault;
  if (file) {
    const imported =
      file.as === "catalog"
        ? { tools: (await importCatalog(file.text)).tools.length }
        : { calls: (await throughImport({ tools }, [file.text])).length };
    return isSame(imported, expect.imported) ? [] : [`${id}: imported ${JSON.stringify(imported)}`];
  }
  const outcomes = call
    ? { check: outcomeOf(createValidator({ tools }).check(call)) }
    : { whole: await proxied(fault, false), streamed: await proxied(fault, true) };
  return Object.entries(outcomes).flatMap(([way, outcome]) =>
    isExpected(fault, outcome) ? [] : `${id}, ${way}: ${JSON.stringify(outcome)}`,
  );
}

function isExpected({ expect, reply }: Fault, { calls, text = "", gate, feedback = "" }: Outcome): boolean {
  return (
    isSame(calls, expect.ok ? [expect.call] : []) &&
    gate === expect.gate &&
    (expect.ok !== null || text === reply) &&
    (expect.feedbackHas ?? []).every((phrase) => feedback.includes(phrase)) &&
    (expect.textLacks ?? []).every((phrase) => !text.includes(phrase))
  );
}

function outcomeOf(verdict: Verdict): Outcome {
  return verdict.ok
    ? { calls: [verdict.call] }
    : { calls: [], gate: verdict.gate, feedback: verdict.feedback };
}

/** The upstream answers with the fault, and a retry with plain text. */
function proxied(fault: Fault, stream: boolean): Promise<Outcome> {
  const sent: { messages: { content: string }[]; stream?: boolean }[] = [];
  function upstream(body: string): Response {
    const request = JSON.parse(body);
    const { reply = "Sorry.", chunks, upstreamError }: Partial<Fault> = sent.push(request) === 1 ? fault : {};
    if (upstreamError) return Response.json(upstreamError.body, { status: upstreamError.status });
    if (!chunks && !request.stream)
      return Response.json({
        choices: [{ message: { role: "assistant", content: reply }, finish_reason: "stop" }],
      });
    const choices = chunks ?? [
      ...[...reply].map((content) => ({ delta: { content } })),
      { delta: {}, finish_reason: "stop" },
    ];
    const events = choices.map(
      (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`,
    );
    return new Response(`${events.join("")}data: [DONE]\n\n`, {
      headers: { "content-type": "text/event-stream" },
    });
  }

  return withProxy({ tools: [] }, "enforce", upstream, async (ask) => {
    const { body, attempts } = await ask({
      model: "any",
      stream,
      messages: [{ role: "user", content: "Go ahead." }],
      tools: fault.tools.map((tool) => ({ type: "function", function: tool })),
    });
    const gate = attempts[0] && rejectionOf(attempts[0])?.gate;
    return { ...received(body, stream), gate, feedback: sent[1]?.messages.at(-1)?.content };
  });
}

/** Reads the proxy's reply as a plain client does, mending nothing. */
function received(body: string, stream: boolean): Outcome {
  const messages = stream
    ? [...body.matchAll(/^data: (\{.*)$/gm)].map(
        ([, data = ""]) => JSON.parse(data).choices?.[0]?.delta ?? {},
      )
    : [JSON.parse(body).choices[0].message];
  const calls: { name: string; arguments: string }[] = [];
  for (const [position, entry] of messages.flatMap(({ tool_calls }) => tool_calls ?? []).entries()) {
    const index = entry.index ?? position;
    calls[index] ??= { name: "", arguments: "" };
    calls[index].name += entry.function.name ?? "";
    calls[index].arguments += entry.function.arguments ?? "";
  }
  return {
    calls: calls.map(({ name, arguments: written }) => ({ name, arguments: parseJson(written) })),
    text: messages.map(({ content }) => content ?? "").join(""),
  };
}
