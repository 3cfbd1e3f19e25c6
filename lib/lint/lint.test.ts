import { describe, expect, it } from "vitest";
import { findConfusable } from "./confusable.ts";
import { lintCatalog } from "./lint.ts";
import { schemaErrors } from "./schema-errors.ts";

const tool = (name, rest = {}) => ({ name, description: `Does ${name}`, ...rest });
const found = (tools, check) =>
  Object.fromEntries(
    lintCatalog(tools)
      .findings.filter((each) => each.check === check)
      .map((each) => [each.tool, each.message]),
  );

describe("confusable names", () => {
  it.each([
    ["get_user", "getUser", "Only case or separators differ"],
    ["list_issues", "issue_list", "The same words, but for order or plurals"],
    ["get_weather", "fetch_weather", "Verbs that mean the same"],
    ["find_hotel", "reserve_hotel", "Only the verb differs"],
    ["pull_request_read", "pull_request_write", "Only the verb differs"],
    ["list_orders", "search_orders", "Only the verb differs"],
    ["deploy_v1", "deploy_v2", "One character apart"],
  ])("pairs %s with %s", (first, second, reason) => {
    expect(findConfusable([first, second, "ping"]).pairs).toMatchObject([{ first, second, reason }]);
  });

  it("is silent on names that share only a prefix or a verb", () => {
    const names = [
      "acme_cloud_get_user",
      "acme_cloud_get_invoice",
      "acme_cloud_get_region",
      "ls",
      "cd",
      "+",
      "-",
    ];
    expect(findConfusable(names).pairs).toEqual([]);
  });

  it("puts a read/write pair before a closer one, the reader first", () => {
    const { pairs, heatMap } = findConfusable(["list_tags", "listTags", "delete_user", "get_user"]);
    expect(pairs).toMatchObject([
      { first: "get_user", second: "delete_user", isReadWrite: true },
      { score: 1, isReadWrite: false },
    ]);
    expect(heatMap.names).toEqual(["listTags", "list_tags", "delete_user", "get_user"]);
    expect(heatMap.cells[2]?.[3]).toEqual(pairs[0]);
  });

  it("finds pairs among 20,000 names without comparing them all", () => {
    const names = Array.from(
      { length: 19_998 },
      (_, n) => `tool_${(Math.imul(n + 1, 2654435761) >>> 0).toString(36)}`,
    );
    const { pairs, isExhaustive, heatMap } = findConfusable(["get_invoice", ...names, "invoice_delete"]);
    expect(isExhaustive).toBe(false);
    expect(pairs[0]).toMatchObject({ first: "get_invoice", second: "invoice_delete" });
    expect(heatMap.names.length).toBeLessThanOrEqual(20);
  }, 30_000);
});

describe("findings", () => {
  it("has none for a tidy catalog, or for triggers", () => {
    const tools = [
      tool("read_file"),
      tool("ping", { requires: ["read_file"] }),
      { name: "on.Push", kind: "trigger" },
    ];
    expect(lintCatalog(tools).findings).toEqual([]);
    expect(lintCatalog([])).toMatchObject({ findings: [], tokens: { total: 0 } });
  });

  it("names the odd style out, whatever the namespace", () => {
    const tools = ["read_file", "GitHub.list_issues", "ping", "mail.sendHTMLDraft"].map((name) => tool(name));
    expect(found(tools, "style")).toEqual({
      "mail.sendHTMLDraft":
        "Is in camelCase, beside 2 names in snake_case. A model may write 'mail.send_html_draft'.",
    });
  });

  it("says which providers refuse a name, and why", () => {
    const long = "a".repeat(65);
    expect(found([tool("math.sum"), tool("3d"), tool(long), tool("a".repeat(64))], "refused-name")).toEqual({
      "math.sum": 'Has ".", which OpenAI, Anthropic and Bedrock refuse.',
      "3d": 'Has "3" at the start, which Gemini refuses.',
      [long]: "Has more than 64 characters, which OpenAI and Bedrock refuse.",
    });
  });

  it("finds missing and repeated descriptions", () => {
    expect(
      found(
        [{ name: "a", description: " " }, tool("b"), tool("c", { description: "does b" })],
        "description",
      ),
    ).toEqual({
      a: "Has no description.",
      c: "Has the same description as 'b'.",
    });
  });

  it("finds aliases that stand for two tools", () => {
    const tools = [
      tool("a", { aliases: ["x", "x"] }),
      tool("b", { aliases: ["x"] }),
      tool("c", { aliases: ["a"] }),
    ];
    expect(Object.keys(found(tools, "alias"))).toEqual(["b", "c"]);
  });

  it("finds patterns that cannot be read, and required names with no property", () => {
    const tools = [
      tool("a", {
        parameters: { properties: { pin: { pattern: "^(\\d+$" }, id: { pattern: "^(?!0)\\d+$" } } },
      }),
      tool("b", { parameters: { properties: { city: {} }, required: ["town"] } }),
      tool("c", { parameters: { properties: { view: { $ref: "#/$defs/gone" } } } }),
    ];
    expect(found(tools, "schema")).toEqual({
      a: expect.stringContaining("/properties/pin/pattern"),
      b: expect.stringContaining("'town' is required"),
      c: expect.stringContaining("nothing at '#/$defs/gone'"),
    });
  });

  it("explains each tool that can never pass the order gate", () => {
    const needs = {
      a: ["ok", "b"],
      b: ["a"],
      c: ["a"],
      d: ["gone"],
      e: ["e"],
      f: ["hook"],
      g: ["ok"],
      ok: [],
    };
    const tools = Object.entries(needs).map(([name, requires]) => tool(name, { requires }));
    expect(found([...tools, tool("hook", { kind: "trigger" })], "prerequisite")).toEqual({
      a: "Is in a cycle of prerequisites: a → b → a.",
      b: "Is in a cycle of prerequisites: b → a → b.",
      c: "Requires 'a', which can never run.",
      d: "Requires 'gone', which is not in the catalog.",
      e: "Requires itself.",
      f: "Requires 'hook', a trigger, which no model can call.",
    });
  });

  it("shortens a long cycle", () => {
    const tools = Array.from({ length: 50 }, (_, n) => tool(`t${n}`, { requires: [`t${(n + 1) % 50}`] }));
    expect(found(tools, "prerequisite").t0).toContain("t0 → t1 → t2 → t3 → t4 → t5 → … → t0");
  });
});

it("counts tokens for what a model is sent, and nothing else", () => {
  const tools = [tool("a"), tool("b", { description: "word ".repeat(100) })];
  const { tokens } = lintCatalog(tools);
  expect(tokens.costliest.map((each) => each.tool)).toEqual(["b", "a"]);
  expect(lintCatalog(tools.map((each) => ({ ...each, group: "Group", aliases: ["x"] }))).tokens).toEqual(
    tokens,
  );
});

describe("schema errors", () => {
  it("has none for a usable schema, older spellings included", () => {
    expect(schemaErrors({ properties: { n: { minimum: 0, exclusiveMinimum: true } } })).toEqual([]);
  });

  it("gives the place of each", () => {
    const properties = {
      a: { type: "strng" },
      "b/c": { type: "array", items: { minimum: "1" } },
      d: { $ref: "#/$defs/gone" },
      e: { $ref: "#/properties/f" },
      f: { type: "string", required: true },
    };
    expect(schemaErrors({ type: "object", properties }).map(({ path }) => path)).toEqual([
      "/properties/a/type",
      "/properties/b~1c/items/minimum",
    ]);
    expect(schemaErrors({ $schema: "draft-99", type: "object" })).toMatchObject([{ path: "/$schema" }]);
  });
});

describe("example ids", () => {
  const taking = (properties, rest = {}) => [tool("act", { parameters: { properties }, ...rest })];
  const described = (name, description) => taking({ [name]: { type: "string", description } });

  it.each([
    ["user_id", "The ID of the user, such as 'sara_doe_496'.", "sara_doe_496"],
    ["user_id", 'The user. For example: "sara_doe"', "sara_doe"],
    ["order_id", "The order (e.g. #W0000000)", "#W0000000"],
    ["workflow_id", "A file (e.g., main.yml) for the 'get_workflow' method", "main.yml"],
    ["phone", "Such as '(123) 456-7890'", "(123) 456-7890"],
    ["to", "The recipient, e.g. user@example.com", "user@example.com"],
  ])("finds one in %s: %s", (name, description, value) => {
    expect(found(described(name, description), "example-id").act).toContain(`gives '${value}' as`);
  });

  it("finds one in `examples`, and in the tool's own description", () => {
    const nested = { items: { type: "array", items: { properties: { sku: { examples: ["AB-12"] } } } } };
    expect(found(taking(nested), "example-id").act).toBe(
      "The parameter 'items.sku' gives 'AB-12' as an example.",
    );
    const description = 'Deletes a mail.\n\nExamples\n--------\n>>> delete_email("12345678")';
    expect(found(taking({ email_id: {} }, { description }), "example-id").act).toContain("'12345678'");
  });

  it.each([
    ["city", "A city, such as 'Oslo' or 'SW1A'"],
    ["date", "A day, e.g. 2024-05-01"],
    ["calendar_id", "A calendar, such as 'primary'"],
    ["model_id", "e.g. 'gpt-4o'"],
    ["customer_id", "Looks like 'cus_...'"],
    ["body", "Text, e.g. 'Write to user@example.com'"],
  ])("is silent on %s: %s", (name, description) => {
    expect(found(described(name, description), "example-id")).toEqual({});
  });

  it("follows the tool's references", () => {
    const properties = { user_id: { description: "e.g. 'u_12'" }, room: { description: "e.g. 'attic'" } };
    const { findings } = lintCatalog(taking(properties, { references: { user_id: false, room: true } }));
    expect(findings.map(({ message }) => message)).toEqual([
      "The parameter 'room' gives 'attic' as an example.",
    ]);
  });
});

it("finds a references entry that names no parameter", () => {
  const parameters = { properties: { stops: { type: "array", items: { properties: { room: {} } } } } };
  const tools = [
    tool("known", { parameters, references: { stops: true, room: true, "stops.room": false } }),
    tool("stray", { parameters, references: { "stops.rom": true } }),
    tool("settings_only", { references: { room: true } }),
  ];
  expect(found(tools, "reference")).toEqual({ stray: expect.stringContaining("'stops.rom'") });
});
