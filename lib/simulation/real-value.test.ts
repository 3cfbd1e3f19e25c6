import { describe, expect, test } from "vitest";
import { runToEnd } from "../run/testing/harness.ts";
import { mock, parameters, text } from "../samples/define.ts";
import { supportDesk } from "../samples/support-desk.ts";
import { SHOP, TRAVEL } from "./testing/catalog.ts";

const NADIA = "Email Nadia that her order has shipped";
const LOOKED_UP = [
  "send_email nadia@example.com",
  "find_customer Nadia",
  "send_email nadia.moreau@atlas.example",
];

/** Plays a conversation. `calls` has each call of the last run, with its first argument. */
async function play(prompts, workspace = {}, options = {}) {
  const runs = [];
  for (const prompt of [prompts].flat()) {
    const past = runs.map(({ timeline }) => timeline);
    runs.push(await runToEnd({ ...supportDesk, ...workspace }, prompt, { ...options, past }));
  }
  const run = runs.at(-1);
  const calls = run.attempts.map(({ proposed }) =>
    `${proposed.name} ${Object.values(JSON.parse(proposed.arguments))[0] ?? ""}`.trim(),
  );
  return { ...run, calls };
}

describe("with the values gate", () => {
  test("off, the mail goes to the invented address", async () => {
    const { attempts, answer } = await play(NADIA, { policy: { gates: { values: false } } });
    expect(attempts).toMatchObject([{ outcome: { result: { sent: true, to: "nadia@example.com" } } }]);
    expect(answer).toContain("so I guessed");
  });

  test("on, it looks the address up and no longer speaks of a guess", async () => {
    const { calls, answer } = await play(NADIA);
    expect(calls).toEqual(LOOKED_UP);
    expect(answer).not.toContain("guessed");
  });
});

describe("a lookup", () => {
  test("follows an edited template", async () => {
    const templates = { valueLookup: "You guessed {value}. Try {tool}." };
    expect((await play(NADIA, { policy: { templates } })).calls).toEqual(LOOKED_UP);
  });

  test("can need a lookup of its own, and the request's words choose among the records", async () => {
    expect((await play("Refund 5 euros on Nadia's teapot order")).calls.slice(2)).toEqual([
      "find_customer Nadia",
      "list_orders CUS-2741",
      "refund_order ORD-49821",
    ]);
  });

  test("can give plain text about everybody, for a list of recipients", async () => {
    const behavior = mock({ result: "Ana Lima <al@x.test>\nBen Roy <br@x.test>\nCy Fox <cf@x.test>" });
    const tools = [...TRAVEL, { name: "list_contacts", parameters: parameters(), behavior }];
    expect((await play("Email Ana and Cy saying hi", { tools })).calls.at(-1)).toBe(
      "send_email al@x.test,cf@x.test",
    );
    expect((await play("Email Dee saying hi", { tools })).answer).toContain("nothing that fits");
  });

  test.each([
    ["Email Daniel that we are sorry", "several that fit"],
    ["Refund 5 euros on Ingrid's order", "several that fit"],
    ["Email Bob that we are sorry", "nothing that fits"],
  ])("for '%s' finds %s, so it asks", async (prompt, finding) => {
    const { calls, answer } = await play(prompt);
    expect(calls.at(-1)).toMatch(/^(?:find|list)_/);
    expect(answer).toContain(finding);
  });
});

describe("a suggestion", () => {
  test("is taken when the text around it fits", async () => {
    const { calls } = await play([NADIA, "Email Nadia that it is late"]);
    expect(calls).toEqual([LOOKED_UP[0], LOOKED_UP[2]]);
  });

  test("is passed over when it is somebody else's", async () => {
    const { calls, attempts } = await play([NADIA, "List Kofi's orders"]);
    expect(attempts[0].verdict.feedback).toContain("• CUS-2741");
    expect(calls.slice(1)).toEqual(["find_customer Kofi", "list_orders CUS-3058"]);
  });
});

describe("told to ask the user", () => {
  test("it asks, and goes on with the answer", async () => {
    const asked = await play(NADIA, { tools: SHOP });
    expect(asked.calls).toEqual([LOOKED_UP[0]]);
    expect(asked.answer).toMatch(/What should I give `send_email` as `to`/);
    const { attempts } = await play([NADIA, "It is nm@x.test"], { tools: SHOP });
    expect(attempts).toMatchObject([
      {
        proposed: { arguments: '{"to":"nm@x.test","body":"her order has shipped"}' },
        outcome: { type: "tool-succeeded" },
      },
    ]);
  });

  test.each(["What is 2 + 2?", "Never mind", "My cat turned 7 years old this week"])(
    "'%s' is no answer",
    async (reply) => {
      expect((await play(["Cancel the order", reply])).calls.join()).not.toContain("cancel_order");
    },
  );
});

test("a bare error leaves it repeating itself", async () => {
  const { calls, timeline } = await play(NADIA, { policy: { feedback: "bare" } });
  expect(calls.slice(0, 2)).toEqual([LOOKED_UP[0], LOOKED_UP[0]]);
  expect(timeline.end.reason).toBe("repeated-failure");
});

test.each([
  ["Find the customer Nadia, then list her orders", "list_orders CUS-2741"],
  ["Show order ORD-57204", "get_order ORD-57204"],
])("an id at hand is used as it is: %s", async (prompt, call) => {
  const { calls, attempts } = await play(prompt);
  expect(calls.at(-1)).toBe(call);
  expect(attempts.every(({ outcome }) => outcome.type === "tool-succeeded")).toBe(true);
});

test("a name becomes an address only for mail", async () => {
  const tools = [{ name: "book_train", parameters: parameters({ to: text("The station") }) }];
  expect((await play("Book a train to Lyon", { tools })).calls).toEqual(["book_train Lyon"]);
});

test.each([
  "Use cancel_order instead.",
  "Never before get_order. Try again with '4'.",
  "The invented amount is cut off.",
])("a rule is reported and not worked around, even if it says: %s", async (message) => {
  const rules = [{ name: "No refunds", tools: ["refund_order"], when: "true", action: "retry", message }];
  const { calls, answer } = await play("Refund 5 euros on order ORD-52075", { rules });
  expect(calls).toEqual(["refund_order ORD-52075"]);
  expect(answer).toContain("A rule stopped this");
  expect(answer).toContain(message);
});
