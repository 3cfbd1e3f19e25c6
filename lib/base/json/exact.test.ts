import { expect, test } from "vitest";
import { parseExact, stringifyExact, unmarkValue } from "./exact.ts";
import { LineMarker } from "./mark-stream.ts";
import { isSame } from "./value.ts";

const ID = "1234567890123456789";

test.each([
  ID,
  `[-${ID},0.1234567890123456789012,1e-999,1000000000000000000000,0.30000000000000004,1.5]`,
  `{"__proto__":${ID},"${ID}":"${ID}","a":"\\\\","b":"\\" ${ID}","c":[{"d":${ID}}]}`,
])("%s comes back as it was, from a structured clone too", (text) => {
  expect(stringifyExact(parseExact(text))).toBe(text);
  expect(stringifyExact(structuredClone(parseExact(text)))).toBe(text);
});

test("only a number that would be rounded is not a plain one", () => {
  const text = "[9007199254740991, 0.30000000000000004, 1.500000000000000000, 6.022e23, 1e300]";
  expect(parseExact(text)).toEqual(JSON.parse(text));
  expect(() => parseExact(`{${ID}: 1}`)).toThrow(SyntaxError);
});

test("a long number is found after others that only look long", () => {
  const text = `["a1e234","${ID}",0.30000000000000004,${ID}]`;
  expect(stringifyExact(parseExact(text))).toBe(text);
});

test("an exact number gives its digits to a program that does not expect it", () => {
  const id = parseExact(ID);
  expect([`${id}`, "/orders/".concat(id), BigInt(id), id > 500]).toEqual([
    ID,
    `/orders/${ID}`,
    BigInt(ID),
    true,
  ]);
  expect(JSON.stringify({ id })).toContain(ID);
  expect(() => id + 1).toThrow(TypeError);
});

test("exact numbers are equal by value, and never equal to text", () => {
  const others = [`${ID}.0`, `"${ID}"`, "1234567890123456788"];
  expect(others.map((text) => isSame(parseExact(ID), parseExact(text)))).toEqual([true, false, false]);
});

test("a stream is marked wherever its chunks end", () => {
  const json = `{"é":"${ID}","n":${ID}}`;
  const marker = new LineMarker();
  const chunks = [...Buffer.from(`id: ${ID}\r\ndata: ${json}`)].map((byte) =>
    marker.take(Uint8Array.of(byte)),
  );
  const [id, data] = String(Buffer.concat([...chunks, marker.take()])).split("\r\ndata: ");
  expect([id, stringifyExact(unmarkValue(JSON.parse(data)))]).toEqual([`id: ${ID}`, json]);
});
