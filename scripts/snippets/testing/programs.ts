import { readFileSync } from "node:fs";
import { STACKS } from "../../../components/deploy/snippets/stacks.ts";
import { PYTHON } from "./project.ts";

// Each snippet, as Deploy shows it, in the program of a user who has pasted it. The rest of that program is in
// `agents/`: it asks where an order is, and prints each call that it runs and then the answer.
// `build(site, direct)` gets the workspace's address and the model's, and gives `{ files, command, install? }`.

export const WORKSPACE_FILE = "shop.workspace.json";

const read = (name) => readFileSync(new URL(`agents/${name}`, import.meta.url), "utf8");

/** For each agent: the stack that it is built with, the server that it needs, and the npm packages that it has. */
const AGENTS = {
  chat: { stack: "openai", server: "openai-compatible", packages: ["openai"] },
  responses: { stack: "openai", server: "openai", packages: ["openai"] },
  messages: { stack: "anthropic", server: "anthropic", packages: ["@anthropic-ai/sdk"] },
  "openai-agents": {
    stack: "openai-agents",
    server: "openai",
    packages: ["@openai/agents", "openai=@openai/agents/node_modules/openai", "zod"],
  },
  langgraph: {
    stack: "langgraph",
    server: "openai-compatible",
    packages: ["@langchain/core", "@langchain/langgraph", "@langchain/openai"],
  },
};

const LANGUAGES = {
  typescript: { suffix: "ts", command: "node main.js", tracing: 'import "./tracing.js";' },
  python: { suffix: "py", command: `"${PYTHON}" main.py`, tracing: "import tracing" },
};

function program(language, parts, files = {}) {
  const { suffix, command } = LANGUAGES[language];
  const shop = `shop.${suffix}`;
  return { command, files: { ...files, [shop]: read(shop), [`main.${suffix}`]: parts.join("\n") } };
}

const bySdk = Object.entries(AGENTS).flatMap(([agent, about]) =>
  Object.entries(LANGUAGES).flatMap(([variant, { suffix, tracing }]) => {
    const { proxy, traces } = STACKS[about.stack];
    const rest = read(`${agent}.${suffix}`);
    const guarded = (site) => program(variant, [proxy[variant](site), rest]);
    function traced(site, direct) {
      const { install, code } = traces[variant](site);
      const parts = [tracing, proxy[variant](direct), rest];
      return { ...program(variant, parts, { [`tracing.${suffix}`]: code }), install };
    }
    return [
      { ...about, variant, agent, way: "proxy", build: guarded },
      { ...about, variant, agent, way: "traces", build: traced },
    ];
  }),
);

const aiSdk = Object.entries({ v6: "ai", v7: "ai=ai-v7" }).flatMap(([variant, ai]) => {
  const { library, traces } = STACKS["ai-sdk"];
  const about = {
    stack: "ai-sdk",
    variant,
    server: "openai-compatible",
    packages: [ai, "@ai-sdk/openai-compatible"],
  };
  const asking = (setUp, options, files) =>
    program("typescript", ['import { ask, model } from "./agent.js";', setUp, `await ask(${options});`], {
      ...files,
      "agent.ts": read("ai-sdk.ts"),
    });
  function traced(site) {
    const { install, code } = traces[variant](site);
    const setUp = 'import * as tracing from "./tracing.js";';
    return { ...asking(setUp, "{ model, ...tracing }", { "tracing.ts": code }), install };
  }
  return [
    { ...about, way: "library", build: () => asking(library.code(WORKSPACE_FILE), "{ model: guarded }") },
    { ...about, way: "traces", build: traced },
  ];
});

const ownLoop = {
  ...AGENTS.chat,
  stack: "loop",
  way: "library",
  build: () => program("typescript", [STACKS.loop.library.code(WORKSPACE_FILE), read("loop.ts")]),
};

/** Agents that name no address, and so take theirs from the variables that a snippet exports. */
const byEnvironment = [
  ["proxy", "chat", "python", "from openai import OpenAI\nclient = OpenAI()"],
  [
    "proxy",
    "messages",
    "typescript",
    'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();',
  ],
  ["traces", "chat", "python", read("exporter.py")],
].map(([way, agent, language, setUp]) => ({
  ...AGENTS[agent],
  stack: "other",
  variant: "environment",
  agent,
  way,
  build(site) {
    const snippet = STACKS.other[way].environment(site);
    const { files, command } = program(language, [setUp, read(`${agent}.${LANGUAGES[language].suffix}`)]);
    return { files, command: `${snippet.code ?? snippet}\n${command}` };
  },
}));

const curl = {
  stack: "other",
  variant: "curl",
  way: "proxy",
  server: "openai-compatible",
  packages: [],
  build: (site) => ({ files: {}, command: STACKS.other.proxy.curl(site) }),
};

export const PROGRAMS = [...bySdk, ...aiSdk, ownLoop, ...byEnvironment, curl];
