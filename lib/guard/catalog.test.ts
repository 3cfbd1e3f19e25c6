import { expect, test } from "vitest";
import { exportCatalog } from "../exports/formats.ts";
import { agentCatalog } from "./catalog.ts";

test.each(["openai-chat", "openai-responses", "anthropic"])(
  "tools exported as %s are traced back, though their names clash",
  (format) => {
    const names = ["math.sum", "math_sum", "math sum", "mail.send"];
    const tools = [...names.map((name) => ({ name, group: name })), { name: "mail/send", kind: "trigger" }];
    const offered = JSON.parse(exportCatalog(tools, format).text).map((tool) => tool.function ?? tool);
    expect(agentCatalog({ tools }, offered).config.tools.map(({ group }) => group)).toEqual(names);
  },
);
