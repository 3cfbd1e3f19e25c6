import { expect, test } from "vitest";
import { parseExact } from "../base/json/exact.ts";
import { SAMPLES } from "../samples/index.ts";
import { exportCatalog } from "./export-catalog.ts";
import { EXPORT_FORMATS } from "./formats.ts";
import { planImport } from "./plan-import.ts";
import { readImport } from "./read-import.ts";

const withProperty = (name, v) => ({ name, parameters: { type: "object", properties: { v } } });

const AWKWARD = [
  { name: "ping" },
  { name: "bare", description: "", parameters: {} },
  { name: "untyped", parameters: { properties: { a: {} } } },
  { name: "math.sum", description: " Adds.\r\nTwice.\n", group: " maths " },
  { name: "3d print", description: "'=1", aliases: ["a, b", "[c]"], requires: ["ping"] },
  { name: "on_mail", description: "\t-x", kind: "trigger" },
  { name: "linked", kind: "action", needsApproval: false, behavior: { type: "mcp", server: "s", tool: "t" } },
  { name: "either", parameters: { oneOf: [{ properties: { a: {} } }, { properties: { b: {} } }] } },
  withProperty("long", { const: parseExact("1234567890123456789") }),
  withProperty("nullable", { type: "string", nullable: true }),
  withProperty("numbered", { type: "string", default: 5 }),
  withProperty("defaulted", { type: ["string", "null"], default: null }),
];

const CATALOGS = [
  AWKWARD,
  ...SAMPLES.map(({ workspace }) => workspace.tools).filter(({ length }) => length > 0),
];

test.each(EXPORT_FORMATS)("an export to %s, merged back, changes nothing", (format) => {
  for (const tools of CATALOGS) {
    const read = readImport(exportCatalog(tools, format).text);
    expect(read.skipped).toEqual([]);
    expect(planImport(tools, read, "merge").filter(({ status }) => status !== "unchanged")).toEqual([]);
  }
});

test("a real change to a tool without parameters still shows", () => {
  const tools = [withProperty("ping", {})];
  expect(planImport([{ name: "ping" }], { format: "mcp", tools }, "merge")[0].differences).toEqual([
    "gains parameters",
  ]);
});

test("an emptied cell clears its field, and a column that is missing does not", () => {
  const kept = { name: "a", requires: ["b"], behavior: { type: "mock", responses: [] } };
  const tool = {
    ...withProperty("a", {}),
    ...kept,
    description: "Old",
    group: "g",
    aliases: ["x"],
    needsApproval: true,
  };
  const read = readImport("name,description,group,aliases,needs approval,parameters\na,,,,,");
  expect(planImport([tool], read, "merge")).toEqual([
    {
      status: "changed",
      tool: kept,
      differences: ["loses parameters, description, group, aliases, approval"],
    },
  ]);
});
