import { describe, expect, it } from "vitest";
import { DONE, ERRAND, FIND, INVENTED, MISNAMED, openShop, PROMPT, READ, REFUND } from "./shop.ts";

const STRICT = {
  tools: [{ name: "refund_order", requires: ["find_orders"] }, { name: "find_orders" }],
  intents: [
    {
      name: "refund",
      patterns: ["refund"],
      allowedTools: ["find_orders", "refund_order"],
      onViolation: "retry",
    },
  ],
  rules: [
    {
      name: "own",
      tools: ["find_orders"],
      when: 'args.email != "ana@shop.test"',
      action: "retry",
      message: "Only her own.",
    },
    { name: "old", tools: ["refund_order"], when: 'args.order_id == "ORD-10007"', action: "ask" },
  ],
  policy: { maxRetries: 6 },
};

const OLD = { ...REFUND, arguments: { order_id: "ORD-10007" } };
const findBy = (args) => ({ ...FIND, arguments: args });

/** Each gate in turn, in one request, and then a repair and a call that nobody is there to approve. */
const GATES = [
  { calls: [MISNAMED] },
  { hears: /does not exist/, text: "One moment.", calls: [READ] },
  { hears: /not allowed/, calls: [findBy({})] },
  {
    hears: /email.*required|required.*email/is,
    text: "Once more.",
    calls: [findBy({ email: "ann@mail.test" })],
  },
  { hears: /ann@mail\.test/, calls: [OLD] },
  { hears: /find_orders/, calls: [findBy({ email: "bo@shop.test" })] },
  { hears: /Only her own/, calls: [findBy({ Email: "ana@shop.test" })] },
  { hears: /"total":30/, calls: [OLD] },
  { hears: /approval/, calls: [REFUND] },
  { hears: /"refunded":30/, text: DONE },
].map((reply) => ({ reasoning: "Hm.", ...reply }));

const byName = (calls) => calls.toSorted((first, second) => first.name.localeCompare(second.name));

/**
 * What holds for every client, whole and streamed. `start({ tools, streamed })` makes its agent: a function that
 * takes the user's next message through the loop, and gives the answer. `errors` has the client's own classes.
 */
export function describeLoops(title, { kind, start, errors }) {
  describe.each([
    ["whole", false],
    ["streamed", true],
  ])(`${title}, %s`, (_, streamed) => {
    async function open(replies, options) {
      const shop = await openShop(kind, replies, options);
      return { ...shop, say: await start({ tools: shop.tools, streamed }) };
    }

    it("has a wrong name and an invented id corrected unseen, in one conversation of two turns", async () => {
      const { say, finished, ran, expectInsights } = await open([
        ...ERRAND,
        { hears: /^When/, reasoning: "Look it up.", calls: [READ] },
        { hears: /three days/, text: "In three days." },
      ]);
      const { answer, wire } = await finished(
        say(PROMPT).then(async (first) => [first, await say("When will I have it?")]),
      );
      expect([answer, ran]).toEqual([
        [DONE, "In three days."],
        [FIND, REFUND, READ],
      ]);
      expect(wire).not.toMatch(/find_ordrs|ORD-48231/);
      await expectInsights({ conversations: 1, calls: 5, failed: 0, rejected: 2, blocked: 2, recovered: 2 });
    });

    it("is only watched in observe mode", async () => {
      const replies = [
        { reasoning: "Both.", text: "Let me look.", calls: [FIND, READ] },
        ERRAND[2],
        { ...ERRAND[3], hears: /error/i },
        ERRAND[4],
      ];
      const { say, finished, ran, expectInsights } = await open(replies, { mode: "observe" });
      expect([(await finished(say(PROMPT))).answer, ran]).toEqual([DONE, [FIND, READ, INVENTED, REFUND]]);
      await expectInsights({ conversations: 1, calls: 4, failed: 1, rejected: 1, caught: 1 });
    });

    it("gets no call that any gate rejects", async () => {
      const { say, finished, ran, expectInsights } = await open(GATES, { workspace: STRICT });
      const { answer } = await finished(
        say("Refund my last order, not ORD-10007. I am ana@shop.test, not bo@shop.test."),
      );
      expect([answer, ran]).toEqual([DONE, [FIND, REFUND]]);
      await expectInsights({ conversations: 1, calls: 9, failed: 0 });
    });

    it("gets each valid call beside a rejected one exactly once", async () => {
      const { say, finished, ran, expectInsights } = await open([
        { reasoning: "Both.", calls: [MISNAMED, READ] },
        { hears: /does not exist/, reasoning: "Again.", calls: [FIND] },
        // The model repeats the valid call, and then gives up on the other.
        {
          hears: /"total":30/,
          reasoning: "Both.",
          text: "Refunding.",
          calls: [REFUND, INVENTED],
          laterReasoning: "And.",
        },
        { hears: /ORD-48231/, reasoning: "Again.", calls: [INVENTED, REFUND] },
        { hears: /ORD-48231/, reasoning: "Enough.", text: "One will do." },
        { hears: /"refunded":30/, text: DONE },
      ]);
      expect([(await finished(say(PROMPT))).answer, byName(ran)]).toEqual([DONE, [FIND, READ, REFUND]]);
      await expectInsights({ conversations: 1, failed: 0, rejected: 3 });
    });

    it("gets a call that was written as text", async () => {
      const { say, finished, ran } = await open([
        { reasoning: "Find it.", text: `Let me look.\n<tool_call>${JSON.stringify(FIND)}</tool_call>` },
        {
          hears: /"total":30/,
          reasoning: "Refund it.",
          text: `\n<tool_call>${JSON.stringify(INVENTED)}</tool_call>`,
        },
        ...ERRAND.slice(3),
      ]);
      const { answer, wire } = await finished(say(PROMPT));
      expect([answer, ran]).toEqual([DONE, [FIND, REFUND]]);
      expect(wire).not.toMatch(/<tool_call>|ORD-48231/);
    });

    it("throws its own errors for the upstream's refusal, and when the retries run out", async () => {
      const { say, ran, upstream } = await open(
        [
          { status: 403, message: "Not in your plan" },
          ...Array(2).fill({ reasoning: "Hm.", calls: [MISNAMED] }),
        ],
        { workspace: { policy: { maxRetries: 1 } } },
      );
      const failure = () => say(PROMPT).catch((thrown) => thrown);
      const [refused, rejected] = [await failure(), await failure()];
      expect([refused, rejected]).toEqual([
        expect.any(errors.PermissionDeniedError),
        // Only Responses holds reasoning back. In the others it has begun the stream, whose status cannot change.
        expect.any(streamed && kind !== "openai" ? errors.APIError : errors.UnprocessableEntityError),
      ]);
      expect([refused.message, rejected.message]).toEqual([
        expect.stringContaining("Not in your plan"),
        expect.stringContaining("find_ordrs"),
      ]);
      expect([ran, upstream.refusals, upstream.requests.length]).toEqual([[], [], 3]);
    });
  });
}
