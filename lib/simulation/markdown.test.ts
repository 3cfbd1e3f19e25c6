import { expect, test } from "vitest";
import { code, render } from "./markdown.ts";

test("an object becomes a list, and rows become a table", () => {
  expect(render({ exitCode: 0, ok: true, rows: [{ id: 1 }, { id: 2, note: "a|b" }] })).toBe(
    "- **Exit code:** 0\n- **Ok:** yes\n\n**Rows**\n\n| ID | Note |\n| --- | --- |\n| 1 |  |\n| 2 | a\\|b |",
  );
});

test("a tool's text cannot break out into Markdown", () => {
  expect(render("![x](y) <b>")).toBe("!\\[x\\](y) \\<b\\>");
  expect(render("a\n```\nb")).toBe("````\na\n```\nb\n````");
  expect(code("a`b")).toBe("`` a`b ``");
});
