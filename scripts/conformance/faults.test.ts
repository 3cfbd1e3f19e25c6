import { expect, test } from "vitest";
import { problemsWith, readFaults } from "./faults.ts";
import { withScratchServer } from "./ways.ts";

const FAULTS = readFaults(new URL("../../lib/run/testing/more-faults.jsonl", import.meta.url));

test("each reported reply and stream is handled by the enforcing proxy, whole and streamed", () =>
  withScratchServer(async () => {
    const plan = {
      id: "plan",
      tools: [{ name: "send_email" }],
      reply: 'The steps I would take, if you confirm, are:\n[send_email(to="all")]',
      expect: { ok: null },
    };
    const replies = FAULTS.filter(({ reply, chunks }) => reply || chunks);
    for (const fault of [...replies, plan]) expect(await problemsWith(fault)).toEqual([]);
    expect(replies).not.toEqual([]);
  }));
