import { expect, test } from "vitest";
import { correctionsBy, isRetryOf } from "../events/corrections.ts";
import { reportFor } from "../modes/reports.ts";
import { runAsHtml } from "../reports/html/page.ts";
import { runAsMarkdown } from "../reports/markdown.ts";
import { outlineOf } from "../reports/outline.ts";
import { object } from "../validator/testing/fixtures.ts";
import { call, calling, DONE, play } from "./testing/scripted.ts";

const workspace = {
  tools: [
    {
      name: "find_email_address",
      parameters: object({ name: "string" }),
      behavior: { type: "mock", responses: [{ result: "kofi.mensah@atlas.com, nia.jones@atlas.com" }] },
    },
    { name: "send_email", parameters: object({ to: "string", subject: "string" }) },
  ],
  rules: [
    {
      name: "No spam",
      tools: ["send_*"],
      when: 'args.subject == "spam"',
      action: "retry",
      message: "Be kind",
    },
  ],
};
const mail = (to, subject = "Hello") => call("send_email", { to, subject });
const lookup = calling("find_email_address", { name: "Kofi" });

test("a lookup answers an invented value, and the call after it is the retry", async () => {
  const sent = { calls: [mail("kofi.mensah@atlas.com")] };
  const { attempts } = await play(workspace, [
    { calls: [mail("kofi@example.com")] },
    lookup,
    lookup,
    sent,
    sent,
    DONE,
  ]);
  const [wrong, first, , retry] = attempts;
  const { callId } = wrong.proposed;
  expect(attempts.map(({ proposed }) => proposed.retryOf)).toEqual([
    undefined,
    callId,
    undefined,
    callId,
    undefined,
  ]);
  expect([first, retry].map((each) => isRetryOf(each, wrong))).toEqual([false, true]);
  expect(correctionsBy(first, wrong)).toEqual([]);
  expect(correctionsBy(retry, wrong)).toEqual([
    { path: "/to", parameter: "to", was: "kofi@example.com", now: "kofi.mensah@atlas.com" },
  ]);
});

test("retries of several invented values are told apart by their other arguments", async () => {
  const { attempts } = await play(workspace, [
    { calls: [mail("kofi@example.com", "One"), mail("nia@example.com", "Two")] },
    lookup,
    { calls: [mail("nia.jones@atlas.com", "Two"), mail("kofi.mensah@atlas.com", "One")] },
    DONE,
  ]);
  const [kofi, nia, , ...retries] = attempts.map(({ proposed }) => proposed);
  expect(retries.map(({ retryOf }) => retryOf)).toEqual([nia.callId, kofi.callId]);
});

test("both exports show the scores, the correction, the source and the rule", async () => {
  const { events } = await play(workspace, [
    { calls: [mail("kofi@example.com")] },
    lookup,
    { calls: [mail("kofi@atlas.com")] },
    { calls: [mail("kofi.mensah@atlas.com"), mail("nia.jones@atlas.com", "spam")] },
    DONE,
  ]);
  const outline = outlineOf(
    { events, config: { ...workspace, intents: [], instructions: "" } },
    reportFor(events),
  );
  for (const text of [runAsMarkdown(outline), runAsHtml(outline)]) {
    expect(text).toContain("The likeliest tool to look it up");
    expect(text).toContain("Known values closest to kofi@atlas.com");
    expect(text).toContain("to: kofi@atlas.com → kofi.mensah@atlas.com");
    expect(text).toContain("kofi.mensah@atlas.com, from the result of find_email_address");
    expect(text).toContain("No spam: Be kind");
    expect(text).toContain("No spam: retry on send_*");
  }
});
