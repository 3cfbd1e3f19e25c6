import { expect, test } from "vitest";
import { importCatalog } from "../../exports/formats.ts";
import { createValidator } from "../../validator/index.ts";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const posting = (schema) => ({
  post: { requestBody: { required: true, content: { "application/json": { schema } } } },
});
const read = (paths, schemas = {}) =>
  importCatalog(JSON.stringify({ openapi: "3.0.3", paths, components: { schemas } }));

function accepts({ tools }, body) {
  const verdict = createValidator({ tools, policy: { repairArguments: false } }).check({
    name: tools[0].name,
    arguments: { body },
  });
  return verdict.ok || verdict.code;
}

test("makes one schema of an operation's parameters and body", async () => {
  const { format, tools, warnings } = await importCatalog(`
openapi: 3.1.0
paths:
  /orders/{id}:
    parameters:
      - { name: id, in: path, schema: { type: string } }
      - { name: dry, in: query, schema: { type: string } }
    put:
      summary: Change an order
      tags: [orders]
      parameters:
        - $ref: "#/components/parameters/Dry"
        - { name: id, in: header, schema: { type: integer } }
        - { name: Authorization, in: header, required: true }
      requestBody:
        content:
          text/plain: { schema: { type: string } }
          application/json:
            schema:
              $ref: #/components/schemas/Order
components:
  parameters:
    Dry: { name: dry, in: query, description: Change nothing, schema: { type: boolean } }
  schemas:
    Order:
      required: [id, total]
      properties:
        id: { type: string, readOnly: true }
        total: { $ref: "money#amount" }
    Money:
      $id: money
      properties:
        amount: { $anchor: amount, type: number, minimum: 0, exclusiveMinimum: true }
`);
  expect(format).toBe("openapi");
  expect(warnings).toEqual([expect.stringMatching(/^Line 8: put_orders_by_id: .*became 'header_id'/)]);
  const order = { id: { type: "string", readOnly: true }, total: { type: "number", exclusiveMinimum: 0 } };
  const properties = {
    id: { type: "string" },
    dry: { type: "boolean", description: "Change nothing" },
    header_id: { type: "integer" },
    body: { required: ["total"], properties: order },
  };
  expect(tools).toEqual([
    {
      name: "put_orders_by_id",
      description: "Change an order",
      group: "orders",
      parameters: { type: "object", properties, required: ["id"] },
    },
  ]);
});

test("reads version 2's parameters and forms", async () => {
  const parameters = [
    { name: "tags", in: "query", type: "array", items: { type: "string" }, collectionFormat: "csv" },
    { name: "photo", in: "formData", type: "file", required: true },
  ];
  const spec = { swagger: "2.0", paths: { "/photos": { post: { operationId: "upload", parameters } } } };
  expect((await importCatalog(JSON.stringify(spec))).tools[0].parameters).toEqual({
    type: "object",
    properties: {
      tags: { type: "array", items: { type: "string" } },
      body: { type: "object", properties: { photo: { type: "string" } }, required: ["photo"] },
    },
    required: ["body"],
  });
});

test("keeps a cycle as a reference that is checked at any depth", async () => {
  const properties = {
    not: { anyOf: [ref("Filter"), { nullable: true }] },
    key: { ...ref("Key"), nullable: true },
  };
  const imported = await read(
    { "/search": posting(ref("Filter")) },
    { Filter: { type: "object", properties }, Key: { type: "string" }, Unused: {} },
  );
  expect(Object.keys(imported.tools[0].parameters.$defs)).toEqual(["Filter"]);
  expect(accepts(imported, { not: { not: { key: null, not: null } } })).toBe(true);
  expect(accepts(imported, { not: { not: { key: 1 } } })).toBe("invalid-arguments");
});

test.each(["Pet", "Cat"])(
  "can check a %s, though a kind and its parent refer to each other",
  async (name) => {
    const kind = (sound) => ({ allOf: [ref("Pet"), { required: [sound] }] });
    const Pet = { required: ["name"], oneOf: [ref("Cat"), ref("Dog")] };
    const imported = await read({ "/a": posting(ref(name)) }, { Pet, Cat: kind("purr"), Dog: kind("bark") });
    expect(imported.warnings).toContainEqual(expect.stringContaining("leads back to itself"));
    expect(accepts(imported, { name: "Tom", purr: true })).toBe(true);
    expect(accepts(imported, { purr: true })).toBe("invalid-arguments");
    expect(accepts(imported, { name: "Tom" })).toBe("invalid-arguments");
  },
);

test.each([
  ["double at each step", (next) => ({ a: next, b: next })],
  ["form a long chain", (next) => ({ a: next })],
])("does not expand references that %s", async (_, propertiesOf) => {
  const schemas = Array.from({ length: 50 }, (_, n) => [
    `S${n}`,
    { type: "object", properties: propertiesOf(ref(`S${n + 1}`)) },
  ]);
  const imported = await read({ "/a": posting(ref("S0")) }, { ...Object.fromEntries(schemas), S50: {} });
  expect(JSON.stringify(imported.tools).length).toBeLessThan(10_000);
  expect(accepts(imported, { a: { a: 1 } })).toBe("invalid-arguments");
});

test("refuses operations whose shared schemas come to more than a workspace holds", async () => {
  const paths = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`/a${n}`, posting(ref("Big"))]));
  await expect(read(paths, { Big: { description: "x".repeat(1_000_000) } })).rejects.toThrow(
    /more than 20 MB/,
  );
});

test("reports what it cannot follow", async () => {
  const { tools, warnings } = await read({
    "/a": { get: { parameters: [{ $ref: "#/paths/~1a/get/parameters/0" }] }, fetch: {} },
    "/b": { $ref: "b.yaml" },
    "/c": posting(ref("Missing")),
  });
  expect(tools.map(({ name }) => name)).toEqual(["get_a", "post_c"]);
  expect(warnings).toEqual(
    [/not an HTTP method/, /'b.yaml' is outside this file/, /form a loop/, /Missing' points to nothing/].map(
      (cause) => expect.stringMatching(cause),
    ),
  );
});
