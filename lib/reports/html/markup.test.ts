import { expect, test } from "vitest";
import { markdown } from "./markup.ts";

test.each([
  ["**Done**, in `a.ts`", "<p><strong>Done</strong>, in <code>a.ts</code></p>"],
  ["| a |\n|---|\n| 1 |", "<td>1</td>"],
  ["```html\n<b>\n```", "&lt;b&gt;\n</code></pre>"],
  [
    "[docs](https://example.com/?a=1&b=2)",
    '<a href="https://example.com/?a=1&#38;b=2" rel="noreferrer">docs</a>',
  ],
  ["![logo](https://example.com/a.png)", "<p><code>![logo](https://example.com/a.png)</code></p>"],
  [`${">".repeat(200)} deep`, " deep"],
])("%j is rendered", (text, part) => {
  expect(markdown(text).source).toContain(part);
});

test.each([
  "<script>alert(1)</script>",
  '<img src="https://example.com/a.png">',
  "![<img src=x>](https://example.com/a.png)",
  "[a](javascript:alert(1))",
  "[a](&#106;avascript:alert(1))",
  "<javascript:alert(1)>",
  "[a](data:text/html,b)",
  "[a](file:///etc/hosts)",
  "[a](//example.com)",
  "[a]\n\n[a]: ../other.html",
])("%j stays text", (text) => {
  expect(markdown(text).source.replace(/<\/?(?:p|code)>/g, "")).not.toContain("<");
});
