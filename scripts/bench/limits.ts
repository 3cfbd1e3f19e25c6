import { LIMITS } from "../../lib/base/limits.ts";
import { elapsed, judgeTargets, printTable, rounded, type Suite, takeTurns } from "./report.ts";
import { catalogOf } from "./support/catalog.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";
import { withUpstream } from "./support/upstream.ts";
import { watchRun } from "./support/watch.ts";

/** `expected` must match the status and the body, joined by a space. */
type Excess = { what: string; expected: RegExp; send(): Promise<string> };

const times = <Item>(count: number, itemAt: (place: number) => Item): Item[] =>
  Array.from({ length: count }, (_, place) => itemAt(place));
const text = (length: number): string => "a".repeat(length);
const nested = (depth: number): string => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

/** Forty schemas that each use the next twice: a trillion, if they were written out. */
function doubling(at: string, join: (next: object) => object): Record<string, object> {
  const entries = times(40, (level) => [`s${level}`, join({ $ref: `${at}/s${level + 1}` })]);
  return { ...Object.fromEntries(entries), s40: { type: "object" } };
}

const DOUBLING_OPENAPI = {
  openapi: "3.1.0",
  paths: {
    "/a": {
      post: {
        requestBody: { content: { "application/json": { schema: { $ref: "#/components/schemas/s0" } } } },
      },
    },
  },
  components: {
    schemas: doubling("#/components/schemas", (next) => ({
      type: "object",
      properties: { a: next, b: next },
    })),
  },
};

const DOUBLING_YAML = `s0: &s0 [a]\n${times(40, (level) => `s${level + 1}: &s${level + 1} [*s${level}, *s${level}]`).join("\n")}`;

function excesses(server: Server, workspaceId: string): Excess[] {
  function post(what: string, path: string, given: unknown, expected: RegExp, isChunked = false): Excess {
    const bytes = new Blob([typeof given === "string" ? given : JSON.stringify(given)]);
    async function send(): Promise<string> {
      const request = { method: "POST", body: isChunked ? bytes.stream() : bytes, duplex: "half" };
      const response = await fetch(`${server.url}/api${path}`, request);
      return `${response.status} ${await response.text()}`;
    }
    return { what, expected, send };
  }
  const workspace = (what: string, fields: object, expected: RegExp) =>
    post(what, "/workspaces", { name: "Too much", tools: [], ...fields }, expected);
  const file = (what: string, given: unknown, expected: RegExp) =>
    post(what, "/imports/preview", given, expected);
  const call = (what: string, given: object, expected: RegExp, parameters?: object) =>
    post(what, "/validate", { tools: [{ name: "a", parameters }], call: { name: "a", ...given } }, expected);
  const rule = (place: number) => ({ name: `rule${place}`, patterns: ["a"], allowedTools: [] });
  const mcpServer = (place: number) => ({ name: `server${place}`, url: server.url });
  const [tooLong, tooManyTools] = [
    text(LIMITS.requestBytes + 1),
    catalogOf(LIMITS.tools).concat({ name: "a" }),
  ];
  const cases = times(LIMITS.cases + 1, (place) => ({ called: `name${place}` }));
  const oversized = /^200 .*oversized-arguments/;

  return [
    post("A request over 20 MB", "/workspaces", tooLong, /^413 .*20 MB/),
    post("The same, with no length given", "/workspaces", tooLong, /^413 .*20 MB/, true),
    file("A file over 20 MB", tooLong, /^413 .*20 MB/),
    workspace("20,001 tools", { tools: tooManyTools }, /^400 .*20,000/),
    file("A file of 20,001 tools", tooManyTools, /"ok":false.*20,000/),
    workspace("1,001 rules", { intents: times(LIMITS.rules + 1, rule) }, /^400 .*1,000/),
    post("100,001 cases", `/workspaces/${workspaceId}/cases`, { cases }, /^400 .*100,000/),
    workspace("A tool's name of 1,025 characters", { tools: [{ name: text(1025) }] }, /^400 .*name.*1,?024/),
    workspace("A pattern of 4,097", { intents: [{ ...rule(0), patterns: [text(4097)] }] }, /^400 .*4,?096/),
    post("A prompt of 200,001", "/runs", { workspaceId, prompt: text(200_001) }, /^400 .*prompt.*200,?000/),
    workspace("A system prompt of 100,001", { instructions: text(100_001) }, /^400 .*instructions.*100,?000/),
    workspace("51 MCP servers", { mcpServers: times(51, mcpServer) }, /^400 .*mcpServers.*50/),
    post("A body nested 100,000 deep", "/workspaces", nested(100_000), /^400 .*64 levels/),
    file("A file nested 100,000 deep", nested(100_000), /"ok":false.*64 levels/),
    call("Arguments over 1 MB", { arguments: { a: text(LIMITS.argumentBytes) } }, oversized),
    call("Arguments nested 100,000 deep", { arguments: nested(100_000) }, oversized),
    call("A called name of a million characters", { name: text(1e6) }, /^200 (?=.*unknown-tool).{0,2000}$/),
    file("YAML aliases that double 40 times", DOUBLING_YAML, /"ok":false.*aliases expanded/),
    file("`$ref`s that double 40 times, imported", DOUBLING_OPENAPI, /^200 (?=.*\$ref).{0,20000}$/),
    call("The same, in a check", { arguments: {} }, /"ok":false.*too intricate/, {
      $ref: "#/$defs/s0",
      $defs: doubling("#/$defs", (next) => ({ allOf: [next, next] })),
    }),
    {
      what: "A model that never stops calling",
      expected: /^25 steps, .*step-limit/,
      send: () =>
        withUpstream(
          () => ({ call: "acme_get_invoice" }),
          async (model) => {
            const { events } = await watchRun(server, { workspaceId, model, prompt: "Go on" });
            const steps = events.filter(({ type }) => type === "step-started");
            return `${steps.length} steps, ${JSON.stringify(events.at(-1))}`;
          },
        ),
    },
  ];
}

export const limits: Suite = {
  name: "limits",
  title: "Input past each limit",
  needs: "build",
  run: () =>
    withServer({}, async (server) => {
      const all = excesses(server, await createWorkspace(server, { tools: catalogOf(50) }));
      const wrong = new Map<string, string>();
      const trying = ({ what, expected, send }: Excess) =>
        elapsed(async () => {
          const answer = await send();
          if (!expected.test(answer)) wrong.set(what, answer.slice(0, 300));
        });
      const largest = JSON.stringify({ name: "At the limit", tools: catalogOf(LIMITS.tools) });
      const { accepted = Number.NaN, ...refused } = await takeTurns<string>(3, {
        accepted: () => elapsed(() => server.api("/workspaces", largest)),
        ...Object.fromEntries(all.map((excess) => [excess.what, () => trying(excess)])),
      });
      printTable(
        ["Input", "ms"],
        Object.entries(refused).map(([what, time]) => [what, rounded(time)]),
      );
      for (const [what, answer] of wrong) console.log(`${what} got: ${answer}\n`);
      const slowest = Math.max(...Object.values(refused));
      return judgeTargets([
        { what: "Wrong answers", from: `${all.length} inputs`, measured: wrong.size, atMost: 0, unit: "" },
        {
          what: "The slowest answer, over saving 20,000 tools",
          from: `${rounded(slowest)} and ${rounded(accepted)} ms`,
          measured: slowest / accepted,
          atMost: 1,
          unit: "×",
        },
      ]);
    }),
};
