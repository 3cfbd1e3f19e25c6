import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { childPointer } from "../../../base/json/value.ts";
import { operationsAt } from "../../../contract/operations/index.ts";
import { respond } from "../../testing/app.ts";
import { openApiDocument } from "../document.ts";

const document = JSON.parse(JSON.stringify(openApiDocument()));
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, "api");

/** The operations that have succeeded so far. */
export const succeeded = new Set();

/** Makes a request, and holds its reply against the document; and the request too, if it was taken. */
export async function send(method, target, body, headers) {
  const operation = operationsAt(target.split("?")[0]).find((each) => each.method === method);
  const response = await respond(method, target, body, headers);
  const [type] = response.headers.get("content-type").split(";");
  const text = await response.text();
  const label = `${method} ${target}: ${response.status} ${text.slice(0, 300)}`;
  const described = document.paths[operation.path][method.toLowerCase()].responses[response.status];
  expect(described?.content, label).toHaveProperty([type]);

  function expectValid(value, ...keys) {
    const pointer = ["paths", operation.path, method.toLowerCase(), ...keys].reduce(childPointer, "");
    const validate = ajv.getSchema(`api#${encodeURI(pointer)}`);
    expect(validate(value) ? [] : validate.errors, label).toEqual([]);
  }

  if (response.ok) succeeded.add(operation);
  if (response.ok && typeof body === "object")
    expectValid(body, "requestBody", "content", "application/json", "schema");
  if (!described.content[type].schema) return text;
  const isStream = type === "text/event-stream";
  const payloads = isStream ? [...text.matchAll(/^data: (\{.*)/gm)].map(([, data]) => data) : [text];
  const values = payloads.map((payload) => JSON.parse(payload));
  for (const value of values) {
    const inner = isStream ? ["properties", "data", "contentSchema"] : [];
    expectValid(value, "responses", response.status, "content", type, "schema", ...inner);
    // JSON Schema lets a field that is not documented through, while Zod strips it.
    if (response.ok)
      expect((isStream ? operation.events : operation.reply).parse(value), label).toEqual(value);
    else expect(described.description, label).toContain(`\`${value.error.code}\``);
  }
  return isStream ? values : values[0];
}
