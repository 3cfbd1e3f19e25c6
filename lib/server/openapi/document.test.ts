import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../contract/operations/index.ts";
import { importCatalog } from "../../exports/formats.ts";
import { createValidator } from "../../validator/index.ts";
import { ok, useApp } from "../testing/app.ts";
import { COMPONENTS } from "./components.ts";

useApp();

const served = () => ok("GET", "/api/openapi.json");

const HANDLERS = Object.entries(import.meta.glob("../../../app/api/**/route.ts", { eager: true }))
  .filter(([file]) => !file.includes("[...unknown]"))
  .flatMap(([file, handlers]) => {
    const path = file.replace(/^[./]*\/app|\/route\.ts$/g, "").replace(/\[(\w+)\]/g, "{$1}");
    return Object.entries(handlers).map(([method, handler]) => ({ name: `${method} ${path}`, handler }));
  });

test("it is valid OpenAPI 3.1, and its references resolve", async () => {
  const validator = new Validator();
  expect(await validator.validate(await served())).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

test("it lists the methods of the route files and of the proxy, and no others", async () => {
  const listed = Object.entries((await served()).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const proxied = OPERATIONS.flatMap(({ isProxied, method, path }) => (isProxied ? `${method} ${path}` : []));
  expect(listed.sort()).toEqual([...HANDLERS.map(({ name }) => name), ...proxied].sort());
});

test("each route parses by the operation that is documented for it", () => {
  for (const { name, handler } of HANDLERS) {
    const documented = OPERATIONS.filter(({ method, path }) => `${method} ${path}` === name);
    expect(documented, name).toHaveLength(1);
    expect(handler.operation, name).toBe(documented[0]);
  }
});

test("every named schema is in use", async () => {
  expect(Object.keys((await served()).components.schemas)).toEqual(
    expect.arrayContaining(Object.keys(COMPONENTS)),
  );
});

test("Toolgate imports it as a catalog that tells a good request from a bad one", async () => {
  const { format, tools } = await importCatalog(JSON.stringify(await served()));
  expect([format, new Set(tools.map(({ name }) => name)).size]).toEqual(["openapi", OPERATIONS.length]);
  const validator = createValidator({ tools, policy: { repairArguments: false } });
  const accepts = (name, body) => validator.check({ name, arguments: { body } }).ok;
  expect(tools.map(({ name }) => validator.check({ name }).code)).not.toContain("unusable-schema");

  const run = { workspaceId: "a", prompt: "Go" };
  expect(accepts("startRun", { ...run, model: "manual" })).toBe(true);
  expect(accepts("startRun", { ...run, model: { provider: "openai", id: "a", apiKey: "b" } })).toBe(true);
  expect(accepts("startRun", { ...run, model: "openai" })).toBe(false);
  expect(accepts("createWorkspace", { name: "A", tools: [{ name: "a", parameters: {} }] })).toBe(true);
  expect(accepts("createWorkspace", { name: "A", tools: [{ name: "a", parameters: [] }] })).toBe(false);
  expect(accepts("createWorkspace", { name: "A", tools: [{}] })).toBe(false);
});
