import { lines, type Site, TOKEN_HEADERS } from "./site.ts";

// The clients refuse to work without a key, even where the upstream needs none. Hence "none".

const OPENAI = { path: "/v1", key: "OPENAI_API_KEY" };
/** Anthropic's clients add the `/v1` themselves. */
const ANTHROPIC = { path: "", key: "ANTHROPIC_API_KEY" };

type Vendor = typeof OPENAI;

function typescriptOptions({ path, key }: Vendor, { base, needsToken }: Site): string {
  return lines(
    `  baseURL: "${base}${path}",`,
    `  apiKey: process.env.${key} || "none",`,
    needsToken && `  defaultHeaders: ${TOKEN_HEADERS.typescript},`,
  );
}

function pythonOptions({ path, key }: Vendor, { base, needsToken }: Site): string {
  return lines(
    `    base_url="${base}${path}",`,
    `    api_key=os.environ.get("${key}") or "none",`,
    needsToken && `    default_headers=${TOKEN_HEADERS.python},`,
  );
}

export const openai = {
  typescript: (site: Site) => `import OpenAI from "openai";

const client = new OpenAI({
${typescriptOptions(OPENAI, site)}
});`,
  python: (site: Site) => `import os
from openai import OpenAI

client = OpenAI(
${pythonOptions(OPENAI, site)}
)`,
};

export const anthropic = {
  typescript: (site: Site) => `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic({
${typescriptOptions(ANTHROPIC, site)}
});`,
  python: (site: Site) => `import os
from anthropic import Anthropic

client = Anthropic(
${pythonOptions(ANTHROPIC, site)}
)`,
};

export const openaiAgents = {
  typescript: (site: Site) => `import { setDefaultOpenAIClient } from "@openai/agents";
import OpenAI from "openai";

setDefaultOpenAIClient(new OpenAI({
${typescriptOptions(OPENAI, site)}
}));`,
  python: (site: Site) => `import os
from agents import set_default_openai_client
from openai import AsyncOpenAI

set_default_openai_client(AsyncOpenAI(
${pythonOptions(OPENAI, site)}
), use_for_tracing=False)`,
};

export const langGraph = {
  typescript: ({ base, needsToken }: Site) =>
    lines(
      'import { ChatOpenAI } from "@langchain/openai";',
      "",
      "const model = new ChatOpenAI({",
      '  model: "your-model",',
      '  apiKey: process.env.OPENAI_API_KEY || "none",',
      "  configuration: {",
      `    baseURL: "${base}/v1",`,
      needsToken && `    defaultHeaders: ${TOKEN_HEADERS.typescript},`,
      "  },",
      "});",
    ),
  python: (site: Site) => `import os
from langchain_openai import ChatOpenAI

model = ChatOpenAI(
    model="your-model",
${pythonOptions(OPENAI, site)}
)`,
};

export const other = {
  environment: ({ base, needsToken }: Site) =>
    lines(
      `export OPENAI_BASE_URL=${base}${OPENAI.path}`,
      `export ANTHROPIC_BASE_URL=${base}${ANTHROPIC.path}`,
      needsToken && 'export OPENAI_CUSTOM_HEADERS="X-Toolgate-Token: $TOOLGATE_TOKEN"',
      needsToken && 'export ANTHROPIC_CUSTOM_HEADERS="X-Toolgate-Token: $TOOLGATE_TOKEN"',
    ),
  curl: ({ base, needsToken }: Site) =>
    lines(
      `curl ${base}/v1/chat/completions \\`,
      needsToken && '  -H "X-Toolgate-Token: $TOOLGATE_TOKEN" \\',
      '  -H "Authorization: Bearer $OPENAI_API_KEY" \\',
      `  --json '{"model": "your-model",`,
      '  "messages": [{"role": "user", "content": "List my orders"}],',
      `  "tools": [{"type": "function", "function": {"name": "list_orders"}}]}'`,
    ),
};
