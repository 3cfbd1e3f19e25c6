import fc from "fast-check";
import { expect, test } from "vitest";
import { isToolQuery } from "../../../base/tool-query.ts";
import { identifiersFor, isIdentifier } from "./identifiers.ts";
import { asReply, codeIn } from "./reply.ts";

test("any names get distinct identifiers, whatever their order", () => {
  const name = fc.oneof(fc.string({ unit: fc.constantFrom(..."aif-._1é"), maxLength: 3 }), fc.string());
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const identifiers = identifiersFor(names);
      expect(new Set(identifiers.values()).size).toBe(names.length);
      for (const identifier of identifiers.values()) expect(identifier).toMatch(/^[a-z]\w*$/i);
      for (const each of names.filter(isIdentifier)) expect(identifiers.get(each)).toBe(each);
      expect(identifiersFor(names.toReversed())).toEqual(identifiers);
    }),
    { seed: 1 },
  );
});

test.each([
  ["Here:\n```python\na = 1\n```\nDone.", "a = 1"],
  ["```py\na = 1\n```\n```json\n{}\n```\n```python\nb = 2\n```", "a = 1\n\nb = 2"],
  ["```\r\na = 1\r\n```", "a = 1"],
  ["\n  if a:\n    b()\n", "if a:\n  b()"],
  [asReply('a = """\n```\n"""'), 'a = """\n```\n"""'],
])("the code in %j", (reply, code) => expect(codeIn(reply)).toBe(code));

test.each([
  ["What tools are available?", true],
  ["which tools do you have", true],
  ["Please list all the available tools.", true],
  ["What can you do?", true],
  ["Hi, what tools are available?", true],
  ["List the tools in the shed's inventory", false],
  ["What is the weather?", false],
])("%j asks about the tools: %s", (message, expected) => expect(isToolQuery(message)).toBe(expected));
