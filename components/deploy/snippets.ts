const lines = (...all: (string | false)[]): string => all.filter((line) => line !== false).join("\n");

/** How each client is pointed at a proxy. OpenAI's clients refuse to start without a key, even where none is needed. */
export const SNIPPETS = {
  url: (url) => url,
  python: (url, needsToken) =>
    lines(
      "import os",
      "from openai import OpenAI",
      "",
      "client = OpenAI(",
      `    base_url="${url}",`,
      '    api_key=os.environ.get("OPENAI_API_KEY") or "none",',
      needsToken && '    default_headers={"X-Toolgate-Token": os.environ["TOOLGATE_TOKEN"]},',
      ")",
    ),
  node: (url, needsToken) =>
    lines(
      'import OpenAI from "openai";',
      "",
      "const client = new OpenAI({",
      `  baseURL: "${url}",`,
      '  apiKey: process.env.OPENAI_API_KEY || "none",',
      needsToken && '  defaultHeaders: { "X-Toolgate-Token": process.env.TOOLGATE_TOKEN },',
      "});",
    ),
  curl: (url, needsToken) =>
    lines(
      `curl ${url}/chat/completions \\`,
      needsToken && '  -H "X-Toolgate-Token: $TOOLGATE_TOKEN" \\',
      '  -H "Authorization: Bearer $YOUR_MODEL_KEY" \\',
      `  --json '{"model": "your-model", "messages": [{"role": "user", "content": "Hello"}]}'`,
    ),
} satisfies Record<string, (url: string, needsToken: boolean) => string>;
