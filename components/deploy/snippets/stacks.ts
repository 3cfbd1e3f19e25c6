import type { Dialect } from "../dialects.ts";
import * as library from "./library.ts";
import * as proxy from "./proxy.ts";
import type { Site } from "./site.ts";
import * as traces from "./traces.ts";

export const VARIANT_LABELS = {
  typescript: "TypeScript",
  python: "Python",
  v7: "Version 7",
  v6: "Version 6",
  environment: "Environment",
  curl: "curl",
};

export type Variant = keyof typeof VARIANT_LABELS;
export type Variants<Snippet> = Partial<Record<Variant, (site: Site) => Snippet>>;
export type InProcess = typeof library.aiSdk;
/** `dialect` is the one that Try it speaks for it. */
export type Proxied = { proxy: Variants<string>; dialect: Dialect };

/** A stack is guarded either by the proxy or in its own process. */
export type Stack = { label: string; traces: Variants<traces.Tracing> } & (Proxied | { library: InProcess });

/** `npm run test:snippets` runs every one of these, and fails for one that it has no agent for. */
export const STACKS = {
  openai: { label: "OpenAI SDK", proxy: proxy.openai, dialect: "chat", traces: traces.openai },
  anthropic: {
    label: "Anthropic SDK",
    proxy: proxy.anthropic,
    dialect: "messages",
    traces: traces.anthropic,
  },
  "openai-agents": {
    label: "OpenAI Agents SDK",
    proxy: proxy.openaiAgents,
    dialect: "responses",
    traces: traces.openaiAgents,
  },
  langgraph: { label: "LangGraph", proxy: proxy.langGraph, dialect: "chat", traces: traces.langGraph },
  "ai-sdk": { label: "AI SDK", library: library.aiSdk, traces: traces.aiSdk },
  loop: { label: "My own TypeScript loop", library: library.ownLoop, traces: traces.other },
  other: { label: "Anything else", proxy: proxy.other, dialect: "chat", traces: traces.other },
} satisfies Record<string, Stack>;
