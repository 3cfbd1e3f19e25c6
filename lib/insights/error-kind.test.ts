import { expect, test } from "vitest";
import { kindOfError } from "./error-kind.ts";

test.each([
  ["Error: order A-1001 not found", { order_id: "A-1001" }, "Error: order … not found", "order_id"],
  ["Error: 3 seats left on 2024-05-20, total is $305.50", {}, "Error: … seats left on …, total is …", null],
  ["Error: no room called Living Room", { area: "Living Room" }, "Error: no room called …", "area"],
  ["HTTP 404: /v1/users/kim is gone", {}, "HTTP 404: … is gone", null],
  ["Error: kim@example.com bounced", { to: ["kim@example.com"] }, "Error: … bounced", "to"],
  [
    '{"error": {"code": "bad_value", "message": "\'limit\' is too big"}, "id": "r1"}',
    { limit: 900 },
    "bad_value: 'limit' is too big",
    "limit",
  ],
  [
    "TypeError: f() missing 1 required positional argument: 'city'",
    {},
    "TypeError: f() missing … required positional argument: …",
    "city",
  ],
  ["Traceback (most recent call last):\n  File \"a.py\", line 3\nKeyError: 'x'\n", {}, "KeyError: …", null],
  ["Exit code 1\ncompiling\nerror: it can't be done", {}, "error: it can't be done", null],
  [
    "<tool_use_error>File does not exist.</tool_use_error>",
    { file_path: "/a/b" },
    "File does not exist.",
    null,
  ],
  ["", {}, "(no message)", null],
])("%s", (text, args, kind, parameter) => {
  expect(kindOfError(text, args)).toEqual({ kind, parameter });
});

test("long errors that differ only near their end are of one kind", () => {
  const kindWith = (tail) =>
    kindOfError(`Error: ${"no match ".repeat(10)}(reason 5), states=${tail}`, {}).kind;
  expect(kindWith("None")).toBe(kindWith("Entry"));
});
