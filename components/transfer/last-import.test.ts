import { expect, test } from "vitest";
import { withEdit } from "@/lib/workspace/apply-edit.ts";
import { undoEdits } from "./last-import.ts";

test("undoing an import takes its tools out of the rules and prerequisites that came to name them", () => {
  const early = { name: "early", patterns: ["x"], allowedTools: ["ping"] };
  const late = { name: "late", patterns: ["y"], allowedTools: ["ping", "own", "pong", "p*"] };
  const [own, ping, pong] = [{ name: "own" }, { name: "ping" }, { name: "pong", requires: ["ping"] }];
  const last = { before: [own], after: [own, ping, pong], intents: [early] };
  const edited = [{ ...own, requires: ["ping", "pong"] }, ping, { ...pong, group: "Mine" }];
  const workspace = { tools: edited, intents: [early, late], policy: {} };
  expect(undoEdits(workspace, last).reduce(withEdit, workspace)).toEqual({
    tools: [
      { ...own, requires: ["pong"] },
      { name: "pong", requires: [], group: "Mine" },
    ],
    intents: [early, { ...late, allowedTools: ["own", "pong", "p*"] }],
    policy: {},
  });
});
