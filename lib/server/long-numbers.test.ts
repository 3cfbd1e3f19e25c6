import { expect, test } from "vitest";
import { ok, respond, settled, useApp } from "./testing/app.ts";
import { approvalOf, start } from "./testing/runs.ts";

useApp();

const ARGS = '{"id":1234567890123456789,"rate":0.1234567890123456789012}';
const RESULT = '{"order":9876543210987654321,"id":1234567890123456789,"text":"At 0.1234567890123456789012"}';
const TOOL = `{
  "name": "refund",
  "parameters": { "properties": { "id": { "enum": [1234567890123456789] }, "rate": { "type": "number" } } },
  "behavior": { "type": "mock", "responses": [
    { "when": { "id": 1234567890123456788 }, "error": "Another order" },
    { "result": { "order": 9876543210987654321, "id": "{id}", "text": "At {rate}" } }
  ] }
}`;
const CALL = `{"name":"refund","arguments":${ARGS}}`;
/** The starts of those numbers, followed by anything but their own next digits. */
const ROUNDED =
  /12345678901234567(?!8[89])|1234567890123456[^7]|9876543210987654(?!321)|"1234567890123456789"/;

async function textOf(...request) {
  const response = await respond(...request);
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  expect(text).not.toMatch(ROUNDED);
  return text;
}

async function workspaceWith(tool) {
  const { id } = await ok("POST", "/api/workspaces", `{"name":"Shop","tools":[${tool}]}`);
  return { id, path: `/api/workspaces/${id}` };
}

test("a check, a trial, a saved workspace and its cases keep every digit", async () => {
  const { path } = await workspaceWith(TOOL);
  expect(await textOf("GET", path)).toContain('"enum":[1234567890123456789]');
  expect(await textOf("POST", "/api/validate", `{"tools":[${TOOL}],"call":${CALL}}`)).toContain(ARGS);
  expect(await textOf("POST", `${path}/check`, `{"call":${CALL}}`)).toContain(ARGS);
  expect(await textOf("POST", `${path}/check`, `{"call":${CALL.replace("789,", "788,")}}`)).toContain(
    "invalid-arguments",
  );
  expect(await textOf("POST", `${path}/try`, `{"call":${CALL}}`)).toContain(RESULT);
  expect(await textOf("POST", "/api/imports/preview", `[${TOOL}]`)).toContain('"enum":[1234567890123456789]');
  const found = `{"called":"refnd","expected":null,"origin":"typed","arguments":${ARGS}}`;
  await ok("POST", `${path}/cases`, `{"cases":[${found}]}`);
  expect(await textOf("GET", `${path}/cases`)).toContain(ARGS);
});

test("a run keeps every digit in its approval, its events and its file", async () => {
  const { id: workspaceId } = await workspaceWith(TOOL.replace("{", '{"needsApproval":true,'));
  const { id } = await start({ workspaceId, model: { provider: "manual" } });
  const path = `/api/runs/${id}`;
  await settled(id);
  await ok("POST", `${path}/steps/1/reply`, { calls: [{ name: "refund", arguments: ARGS }] });
  const waiting = await settled(id);
  expect((await textOf("GET", path)).split("approval-requested")[1]).toContain(ARGS);
  await ok("POST", approvalOf(waiting), { approve: true });
  await settled(id);
  await ok("POST", `${path}/steps/2/reply`, { text: "Done" });
  await settled(id);

  expect(await textOf("GET", `${path}/events`)).toContain(RESULT);
  const { runs } = await ok(
    "POST",
    `/api/run-imports?workspaceId=${workspaceId}`,
    await textOf("GET", `${path}/export`),
  );
  expect(await textOf("GET", `/api/runs/${runs[0].id}`)).toContain(RESULT);
});

test("an imported transcript keeps every digit of an input and a result", async () => {
  const { id } = await workspaceWith(TOOL);
  const transcript = `[
    { "role": "user", "content": "Refund it" },
    { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "refund", "input": ${ARGS} }] },
    { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": ${JSON.stringify(RESULT)} }] }
  ]`;
  const { runs } = await ok("POST", `/api/run-imports?workspaceId=${id}`, transcript);
  const text = await textOf("GET", `/api/runs/${runs[0].id}`);
  expect(text).toContain(ARGS);
  expect(text).toContain("9876543210987654321");
});
