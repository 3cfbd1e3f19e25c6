import fc from "fast-check";
import { expect, test } from "vitest";
import { bodyEditor } from "./edit-body.ts";

function edited(text, edits, chunkSize = 1) {
  const [bytes, edit, chunks] = [Buffer.from(text), bodyEditor(edits), []];
  for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(edit(bytes.subarray(at, at + chunkSize)));
  return String(Buffer.concat(chunks));
}

test.each([
  ['{ "model" :\t"a \\" , }" ,\n"n": 1.0 }', '{ "model" :\t"é" ,\n"n": 1.0 }'],
  ['{"x": {"model": "a"}, "y": "model", "model": null}', '{"x": {"model": "a"}, "y": "model", "model": "é"}'],
  ['\ufeff{"mod\\u0065l":{"a": [1, 2]},"model":7}', '\ufeff{"mod\\u0065l":"é","model":"é"}'],
  ['{"seed": 12345678901234567891 }', '{"seed": 12345678901234567891 ,"model":"é"}'],
  ["{}", '{"model":"é"}'],
  ['[{"model": "a"}]', '[{"model": "a"}]'],
  ['say {"model": "a"}', 'say {"model": "a"}'],
])("only the model changes in %s", (body, expected) => {
  for (const size of [1, 5, 1000]) expect(edited(body, { set: { model: "é" } }, size)).toBe(expected);
});

test("any body is edited as its parsed form would be, wherever its chunks end", () => {
  const key = fc.oneof(fc.constantFrom("model", "messages", "models"), fc.string());
  const members = fc.dictionary(
    key,
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(key, fc.array(fc.string()))),
  );
  fc.assert(
    fc.property(members, fc.constantFrom(0, 1), fc.integer({ min: 1, max: 40 }), (others, indent, size) => {
      const body = { ...others, messages: [others], last: [1] };
      const result = edited(
        JSON.stringify(body, null, indent),
        { set: { model: "m" }, messages: [1, { a: 2 }] },
        size,
      );
      expect(result && JSON.stringify(JSON.parse(result))).toBe(
        JSON.stringify({ ...body, model: "m", messages: [others, 1, { a: 2 }] }),
      );
    }),
    { seed: 10, numRuns: 200 },
  );
});
