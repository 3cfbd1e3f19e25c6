const lines = (...all: (string | false)[]): string => all.filter(Boolean).join("\n");

/** How each client is pointed at a proxy. */
export const SNIPPETS = {
  url: (url) => url,
  python: (url, needsToken) =>
    lines(
      "client = OpenAI(",
      `    base_url="${url}",`,
      needsToken && '    default_headers={"X-Toolgate-Token": os.environ["TOOLGATE_TOKEN"]},',
      ")",
    ),
  node: (url, needsToken) =>
    lines(
      "const client = new OpenAI({",
      `  baseURL: "${url}",`,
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
