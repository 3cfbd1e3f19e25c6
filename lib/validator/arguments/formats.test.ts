import { expect, test } from "vitest";
import { checkArguments, object } from "../testing/fixtures.ts";
import { FORMATS } from "./formats.ts";

test.each([
  [
    "date",
    ["2024-02-29", "2026-03-31T00:00:00Z"],
    ["next Tuesday", "2026-02-29", "31/03/2026", "2026-03-31T14:30"],
  ],
  [
    "date-time",
    ["2026-03-31T14:30:00", "2026-03-31 14:30", "2026-03-31", "2026-03-31t14:30:00.123456+0200"],
    ["tomorrow at 3", "2026-03-31T25:00", "2026-03-31T"],
  ],
  ["time", ["14:30", "14:30:00+02:00"], ["3pm", "14:60"]],
  ["duration", ["P1W", "PT0.5S", "1h30m", "01:30:00"], ["P", "a while"]],
  [
    "email",
    ["josé@bücher.example", "root@localhost", "Ann <ann@example.com>"],
    ["Ann", "a@b.c, d@e.f", "a@"],
  ],
  [
    "uri",
    ["https://example.com/a b?q=é", "file:///a", "urn:isbn:1"],
    ["example.com", "https://", "see: this"],
  ],
  ["uuid", ["3F2B8C1E9D4A0E6F0A7B5C0D1E2F3A4B"], ["row-1", "3f2b8c1e-9d4a"]],
  ["ipv4", ["10.0.0.1"], ["10.0.0.256", "localhost"]],
  ["ipv6", ["::ffff:10.0.0.1", "fe80::1%eth0"], ["10.0.0.1", "1::2::3"]],
  ["hostname", ["my_host", "bücher.example."], ["a b", "https://example.com", "a..b"]],
  ["a format of the tool's own", ["anything"], []],
])("%s takes %j, and refuses %j", (format, valid, invalid) => {
  const passes = (v) => checkArguments(object({ v: { type: "string", format } }), { v }).ok;
  expect([...valid, ...invalid].filter(passes)).toEqual(valid);
});

test("the example that feedback gives is valid", () => {
  expect([...FORMATS.values()].filter(({ accepts, example }) => !accepts(example))).toEqual([]);
});
