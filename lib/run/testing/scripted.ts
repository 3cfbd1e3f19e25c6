import { expect, onTestFinished } from "vitest";
import { startProvider } from "../../models/testing/provider-server.ts";
import { runToEnd } from "./harness.ts";

/** A scripted provider that lasts for one test, and fails it if it had to refuse a request. */
export async function scriptedProvider(script, { kind = "openai-compatible", ...options } = {}) {
  const server = await startProvider(kind, script, options);
  onTestFinished(async () => {
    await server.close();
    expect(server.refusals).toEqual([]);
  });
  return server;
}

/** Plays one message against a scripted provider. `sent` holds the messages of each request that it got. */
export async function play(workspace, script, { prompt = "Go", kind, ...options } = {}) {
  const server = await scriptedProvider(script, { kind });
  const run = await runToEnd(workspace, prompt, { ...options, model: { ...server.model, ...options.model } });
  return { ...run, end: run.timeline.end, server, sent: server.requests.map(({ body }) => body.messages) };
}

export const call = (name, args = {}) => ({ name, arguments: args });

/** A reply that makes one call. */
export const calling = (name, args = {}) => ({ calls: [call(name, args)] });

export const DONE = { text: "Done." };

/** What became of each call: the type of its last event. */
export function fates({ attempts }) {
  return attempts.map(({ outcome, decision, verdict }) => (outcome ?? decision ?? verdict)?.type);
}

/** The tool results among the messages of a request. */
export function resultsIn(messages) {
  return messages.filter(({ role }) => role === "tool").map(({ content }) => content);
}
