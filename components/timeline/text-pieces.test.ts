import { expect, test } from "vitest";
import { piecesOf } from "./text-pieces.ts";

const paragraphs = (count) => Array.from({ length: count }, (_, place) => `Paragraph ${place}.`).join("\n\n");

test("long text is cut between paragraphs, and growing changes only its last piece", () => {
  const pieces = piecesOf(paragraphs(500));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.join("\n\n")).toBe(paragraphs(500));
  expect(piecesOf(paragraphs(900)).slice(0, pieces.length - 1)).toEqual(pieces.slice(0, -1));
});

test.each([
  ["a code block", `\`\`\`\`md\n\`\`\`\n\n${paragraphs(500)}\n\`\`\`\``],
  ["a list", paragraphs(500).replaceAll("Paragraph", "1.")],
])("%s is kept whole", (_, block) => {
  expect(piecesOf(`${block}\n\nThe end.`)).toEqual([block, "The end."]);
});

test("text with a link's definition is not cut", () => {
  expect(piecesOf(`See [this].\n\n${paragraphs(500)}\n\n[this]: https://example.com`)).toHaveLength(1);
});
