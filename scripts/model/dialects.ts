import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import type { RealModel } from "../../lib/events/model.ts";
import { createGuardedServer } from "../../lib/server/http-server.ts";
import { closeSharedServices, sharedServices } from "../../lib/server/open-services.ts";
import { setProxy } from "../../lib/server/proxy/upstream.ts";
import { createWorkspace } from "../../lib/server/workspaces.ts";
import { readEvents } from "../../lib/store/event-rows.ts";
import { workspaceSchema } from "../../lib/workspace/schema.ts";

const PROMPT = "Call read_file with the path README.md";
const RESULT = "# Otters";
const MOST_OUTPUT_TOKENS = 60;
const name = "read_file";
const description = "Reads a file";
const parameters = { type: "object" as const, properties: { path: { type: "string" } }, required: ["path"] };

/** The first call is sent back whatever it is, so that the server must accept a retry's history. */
const WORKSPACE = workspaceSchema.parse({
  name: "Dialects",
  tools: [],
  rules: [
    { name: "again", tools: ["*"], when: "size(calls) == 0", action: "retry", message: "Call it again." },
  ],
  policy: { maxRetries: 2 },
});

/** Asks for a call, and sends its result. It gives the tools that the agent was asked to run. */
type Agent = (
  base: string,
  model: string,
  streamed: boolean,
  fetch: typeof globalThis.fetch,
) => Promise<string[]>;

const CLIENT = { apiKey: "none", maxRetries: 0 };

const AGENTS: Record<string, Agent> = {
  async Responses(base, model, streamed, fetch) {
    const { responses } = new OpenAI({ ...CLIENT, baseURL: `${base}/v1`, fetch });
    const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: PROMPT }];
    function ask() {
      const tools = [{ type: "function" as const, name, description, parameters, strict: false }];
      const request = {
        model,
        input,
        tools,
        tool_choice: "required" as const,
        temperature: 0,
        max_output_tokens: MOST_OUTPUT_TOKENS,
      };
      return streamed ? responses.stream(request).finalResponse() : responses.create(request);
    }
    const { output } = await ask();
    const calls = output.flatMap((item) => (item.type === "function_call" ? item : []));
    input.push(...toResponseInputItems(output));
    for (const { call_id } of calls) input.push({ type: "function_call_output", call_id, output: RESULT });
    await ask();
    return calls.map((call) => call.name);
  },

  async Messages(base, model, streamed, fetch) {
    const { messages: api } = new Anthropic({ ...CLIENT, baseURL: base, fetch });
    const messages: Anthropic.MessageParam[] = [{ role: "user", content: PROMPT }];
    function ask() {
      const tools = [{ name, description, input_schema: parameters }];
      const request = {
        model,
        messages,
        tools,
        tool_choice: { type: "any" as const },
        temperature: 0,
        max_tokens: MOST_OUTPUT_TOKENS,
      };
      return streamed ? api.stream(request).finalMessage() : api.create(request);
    }
    const { content } = await ask();
    const calls = content.filter((block) => block.type === "tool_use");
    const results = calls.map(({ id }) => ({
      type: "tool_result" as const,
      tool_use_id: id,
      content: RESULT,
    }));
    messages.push(
      { role: "assistant", content },
      { role: "user", content: calls.length > 0 ? results : "Go on" },
    );
    await ask();
    return calls.map((call) => call.name);
  },
};

/** Takes OpenAI's and Anthropic's clients through the proxy to this model, whole and streamed. */
export async function checkDialects(
  { baseUrl, id: model }: RealModel,
  report: (title: string, check: () => void, detail: string) => void,
): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "toolgate-dialects-"));
  for (const key of Object.keys(process.env))
    if (/^TOOLGATE_|^DATABASE_URL$/.test(key)) delete process.env[key];
  process.env.TOOLGATE_DATA_DIR = dataDir;
  const services = await sharedServices();
  const { id } = await createWorkspace(services, WORKSPACE);
  await setProxy(services, id, {
    mode: "enforce",
    upstream: { provider: "openai-compatible", baseUrl: String(baseUrl) },
  });
  const server = createGuardedServer(services.settings, (_, response) => response.writeHead(404).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/workspaces/${id}`;

  for (const [dialect, agent] of Object.entries(AGENTS)) {
    for (const streamed of [false, true]) {
      let runId: string | undefined;
      const outcome = await agent(base, model, streamed, async (...request) => {
        const response = await fetch(...request);
        runId ??= response.headers.get("x-toolgate-run") ?? undefined;
        return response;
      }).catch((error: Error) => error);
      await services.recorder.catchUp();
      const events = await readEvents(services.db, runId ?? "");
      const verdicts = events.flatMap(({ type }) => /^call-(rejected|accepted)$/.exec(type)?.[1] ?? []);
      const check = () => {
        if (outcome instanceof Error) throw outcome;
        assert.ok(
          outcome.length <= verdicts.filter((each) => each === "accepted").length,
          "A rejected call got through",
        );
        const steps = events.filter(({ type }) => type === "step-finished").length;
        assert.ok(steps > (verdicts.length > 0 ? 1 : 0), "The model was not asked again");
      };
      report(
        `${dialect} through the proxy, ${streamed ? "streamed" : "whole"}`,
        check,
        verdicts.length > 0
          ? `${verdicts.join(" → ")} → the agent got [${outcome}]`
          : "the model made no call, so the retry went untested",
      );
    }
  }
  server.close().closeAllConnections();
  await closeSharedServices();
  rmSync(dataDir, { recursive: true });
}
