import { expect, test } from "vitest";
import { LogCatalog } from "./log-catalog.ts";

test("a tool with several versions keeps the limits on which they agree", () => {
  const catalog = new LogCatalog();
  for (const [properties, required] of [
    [
      { room: { type: "string", enum: ["hall"] }, level: { type: "integer", maximum: 10 } },
      ["room", "level"],
    ],
    [
      { room: { type: "string", enum: ["attic"] }, level: { type: "integer", maximum: 99 }, shade: {} },
      ["room"],
    ],
  ])
    catalog.add({
      messages: [],
      tools: [{ name: "set", parameters: { type: "object", properties, required } }],
    });

  const properties = {
    room: { type: "string", enum: ["hall", "attic"] },
    level: { type: "integer" },
    shade: {},
  };
  expect(catalog.tools()).toEqual([
    { name: "set", parameters: { type: "object", properties, required: ["room"] } },
  ]);
});
