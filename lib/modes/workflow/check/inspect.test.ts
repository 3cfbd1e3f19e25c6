import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createValidator } from "../../../exports/toolgate.ts";
import { object, TOOLS } from "../../../validator/testing/fixtures.ts";

const tools = [
  { name: "gmail.NEW_EMAIL", kind: "trigger", parameters: object({ label: "string" }) },
  { name: "gmail.SEND_EMAIL" },
  { name: "slack.SEND_MESSAGE", parameters: object({ text: "string", "count?": "integer" }) },
  { name: "stripe.DRAFT" },
  { name: "stripe.SEND", requires: ["stripe.DRAFT"] },
];
const { checkWorkflow, inspectWorkflow } = createValidator({ tools });

const trigger = (name) => ({ toolkit_slug: name.split(".")[0], composio_trigger_slug: name.split(".")[1] });
const action = (name, rest = {}) => ({
  toolkit_slug: name.split(".")[0],
  action_name: name.split(".")[1],
  ...rest,
});
const step = (id, depends_on, name = "stripe.DRAFT") => action(name, { id, depends_on });
const notify = (args) => action("slack.SEND_MESSAGE", { arguments: args });
const errorsOf = (...actions) => checkWorkflow({ triggers: [trigger("gmail.NEW_EMAIL")], actions }).errors;
const codesOf = (...actions) => inspectWorkflow({ actions }).problems.map(({ code }) => code);
const invalid = (kind, name) => `Invalid ${kind}: '${name}'. It is not in the <available_tools> list.`;
const VALID = { triggers: [trigger("gmail.NEW_EMAIL")], actions: [notify({ text: "Hi" })] };

describe("the pre-check", () => {
  test("passes a valid workflow, with either key for its trigger", () => {
    expect(checkWorkflow(VALID)).toEqual({ ok: true, errors: [] });
    expect(
      checkWorkflow({ ...VALID, triggers: [{ toolkit_slug: "gmail", trigger_slug: "NEW_EMAIL" }] }).ok,
    ).toBe(true);
  });

  test("detects an invalid trigger", () => {
    expect(checkWorkflow({ ...VALID, triggers: [trigger("gmail.NON_EXISTENT")] })).toEqual({
      ok: false,
      errors: [invalid("trigger", "gmail.NON_EXISTENT")],
    });
  });

  test("detects an invalid action, and suggests in the same error", () => {
    expect(errorsOf(action("slack.POST_MESSAGE"))).toEqual([
      `${invalid("action", "slack.POST_MESSAGE")} Did you mean 'slack.SEND_MESSAGE'?`,
    ]);
  });

  test("detects an invalid toolkit, in the same error", () => {
    expect(errorsOf(action("fake.DO_MAGIC"))).toEqual([
      `${invalid("action", "fake.DO_MAGIC")} The toolkit 'fake' does not exist.`,
    ]);
  });

  test("reports multiple errors, one for each invented tool, and marks every node", () => {
    const actions = [action("slack.POST"), notify({ text: "Hi" }), action("fake.X"), action("slack.POST")];
    const { errors, problems } = inspectWorkflow({ triggers: [trigger("gmail.NOPE")], actions });
    expect(errors.map((error) => error.replace(/(?<=list\.).*/, ""))).toEqual([
      invalid("trigger", "gmail.NOPE"),
      invalid("action", "slack.POST"),
      invalid("action", "fake.X"),
    ]);
    expect(problems.map(({ node }) => node)).toEqual([0, 1, 3, 4]);
  });

  test.each(["slack.send_message", "Slack.SEND_MESSAGE"])("matches exactly, so %s is only close", (name) => {
    expect(errorsOf(action(name))).toEqual([expect.stringContaining("Did you mean 'slack.SEND_MESSAGE'")]);
  });

  test("finds everything invented when the catalog is empty", () => {
    expect(createValidator({ tools: [] }).checkWorkflow(VALID).errors).toHaveLength(2);
  });

  test("keeps triggers and actions apart, in verdicts and in scores", () => {
    const { problems } = inspectWorkflow({
      triggers: [trigger("gmail.SEND_EMAIL")],
      actions: [action("gmail.NEW_EMAIL")],
    });
    expect(problems.map(({ code }) => code)).toEqual(["wrong-kind", "wrong-kind"]);
    expect(problems[1].message).toContain(`${invalid("action", "gmail.NEW_EMAIL")} It is a trigger`);
    for (const { name } of problems[0].ranking.candidates) expect(name).toBe("gmail.NEW_EMAIL");
    expect(problems[1].ranking.candidates.map(({ name }) => name)).not.toContain("gmail.NEW_EMAIL");
  });

  test.each([{ threshold: 2 }, { maxSuggestions: 0 }, { feedback: "bare" }])(
    "suggests nothing under %j",
    (policy) => {
      const { errors } = createValidator({ tools, policy }).checkWorkflow({
        actions: [action("slack.POST_MESSAGE")],
      });
      expect(errors).toEqual([invalid("action", "slack.POST_MESSAGE")]);
    },
  );

  test("ends the check early, unless it is off", () => {
    const workflow = { actions: [action("slack.POST"), notify({}), step("a", ["ghost"])] };
    const stages = (options) => inspectWorkflow(workflow, options).problems.map(({ stage }) => stage);
    expect(stages()).toEqual(["precheck"]);
    expect(stages({ precheck: false })).toEqual(["validation", "validation", "validation"]);
  });

  test("takes the group of a tool without a dot for its toolkit", () => {
    const plain = createValidator({ tools: TOOLS });
    const commit = action("git.git_commit", { arguments: { message: "m" } });
    expect(
      plain.checkWorkflow({ actions: [action("tools.calculate"), action("git.git_add"), commit] }).errors,
    ).toEqual([]);
    expect(plain.checkWorkflow({ actions: [commit] }).errors[0]).toContain("requires 'git.git_add'");
    expect(plain.checkWorkflow({ actions: [action("web.google")] }).errors[0]).toContain(
      "Did you mean 'web.web_search'",
    );
  });
});

describe("full validation", () => {
  test("checks an action without arguments as having none", () => {
    expect(errorsOf(notify(undefined), action("gmail.SEND_EMAIL"))).toEqual([
      "Invalid arguments for step 'actions[0]' (slack.SEND_MESSAGE): /text: missing required parameter 'text' (string)",
    ]);
  });

  test("keeps repairs in the valid workflow, and leaves its input alone", () => {
    const input = { name: "Mine", actions: [notify({ text: "Hi", count: "3" })] };
    expect(inspectWorkflow(input)).toMatchObject({
      repairs: [{ node: 0 }],
      workflow: { name: "Mine", actions: [{ arguments: { count: 3 } }] },
    });
    expect(input.actions[0].arguments.count).toBe("3");
  });

  test.each([
    ["integer", "{{a.n}}", true],
    [{ enum: ["x"] }, "{{ steps.a.kind }}", true],
    [{ type: "string", pattern: "^\\d+$" }, "1{{a.n}}", true],
    [{ type: "array", items: { type: "number" } }, [1, "{{a.n}}"], true],
    [{ anyOf: [object({ n: "integer" }), { type: "null" }] }, { n: "{{a.n}}" }, true],
    ["integer", "About {{a.n}}", false],
    [{ type: "array", items: { type: "number" } }, ["x", "{{a.n}}"], false],
    [object({ n: "integer", m: "integer" }), { n: "{{a.n}}" }, false],
  ])("for %j, %j passes: %s", (schema, value, ok) => {
    const validator = createValidator({
      tools: [...tools, { name: "t.USE", parameters: object({ value: schema }) }],
    });
    expect(
      validator.checkWorkflow({ actions: [step("a"), action("t.USE", { arguments: { value } })] }).ok,
    ).toBe(ok);
  });

  test("only warns of a reference to no step", () => {
    expect(inspectWorkflow({ actions: [notify({ text: "{{inputs.city}}" })] })).toMatchObject({
      ok: true,
      warnings: [{ node: 0 }],
    });
  });

  test("finds unknown dependencies and duplicate ids", () => {
    expect(errorsOf(step("draft"), step("b", ["draft_step", "trigger"]))).toEqual([
      expect.stringMatching(/'draft_step'.*Did you mean 'draft'\?$/),
    ]);
    expect(codesOf(step("a"), step("a"))).toEqual(["duplicate-id"]);
  });

  test("finds cycles, and takes no diamond for one", () => {
    expect(errorsOf(step("a", ["b"]), step("b", ["a"]), step("c", ["b"]))).toEqual([
      expect.stringContaining("'a' → 'b' → 'a'"),
    ]);
    expect(codesOf(step("a", ["a"]))).toEqual(["cyclic-dependency"]);
    expect(codesOf(notify({ text: "{{later.x}}" }), step("later"))).toContain("cyclic-dependency");
    expect(codesOf(step("d", ["b", "c"]), step("b", ["a"]), step("c", ["a"]), step("a"))).toEqual([]);
  });

  test("wants a prerequisite earlier: by dependencies, or else by the list", () => {
    const send = (after) => step("send", after, "stripe.SEND");
    expect(codesOf(step("a"), step("b", ["a"], "gmail.SEND_EMAIL"), send(["b"]))).toEqual([]);
    expect(codesOf(step("a"), send())).toEqual([]);
    for (const actions of [[send()], [send(), step("a")], [step("a"), send([])]])
      expect(codesOf(...actions)).toEqual(["missing-prerequisite"]);
  });

  test("follows a chain of the greatest length, and refuses a longer one", () => {
    const chain = Array.from({ length: 10_000 }, (_, at) => step(`s${at}`, [`s${(at + 1) % 10_000}`]));
    expect(checkWorkflow({ actions: chain }).errors).toEqual([expect.stringMatching(/^Cyclic.{0,250}$/)]);
    expect(checkWorkflow({ actions: [...chain, step("more")] }).errors).toEqual([
      expect.stringContaining("at most 10,000"),
    ]);
  });
});

describe("reading", () => {
  const json = JSON.stringify(VALID, null, 2);

  test.each([
    `Here it is, with {{braces}} and {"a": 1}:\n\`\`\`json\n${json}\n\`\`\`\nEnjoy {it}.`,
    json.replaceAll('"', "'").replace(/\]\n\}$/, "], // done\n}"),
    `{"workflow": ${json}}`,
    `${json}\n${json}`,
  ])("finds the workflow in %j", (text) => expect(inspectWorkflow(text).workflow).toEqual(VALID));

  test("never completes a workflow that is cut off, wherever that happens", () => {
    const wrapped = `{"workflow": ${json}}`;
    for (let end = 1; end < wrapped.length; end++)
      expect(inspectWorkflow(wrapped.slice(0, end)).problems).toMatchObject([{ code: "truncated-workflow" }]);
  });

  const loop = { actions: [] };
  loop.actions.push(loop);
  test.each([
    [undefined, "got nothing"],
    [null, "got null"],
    [{}, "neither list"],
    ["I cannot do that.", "found none"],
    [`${json} or {"actions": []}`, "several different"],
    ['{"actions": [}', "not valid JSON"],
    [{ actions: "all" }, "must be a list"],
    [{ actions: [null] }, "actions[0] must be an object"],
    [{ triggers: [{ toolkit_slug: "gmail" }] }, "needs 'trigger_slug'"],
    [{ actions: [step("a", [{}])] }, "not a list of ids"],
    [loop, "nested more than"],
  ])("refuses bad input %#", (input, cause) => {
    expect(checkWorkflow(input)).toEqual({ ok: false, errors: [expect.stringContaining(cause)] });
  });

  test("never throws", () => {
    const revoked = Proxy.revocable({}, {});
    revoked.revoke();
    expect(checkWorkflow(revoked.proxy).ok).toBe(false);
    const any = fc.anything({ withBigInt: true, maxDepth: 2 });
    const actions = fc.array(
      fc
        .record({ id: any, arguments: any, depends_on: any })
        .map((rest) => action("slack.SEND_MESSAGE", rest)),
    );
    fc.assert(
      fc.property(fc.oneof(any, fc.record({ actions })), (input) => {
        const { ok, errors } = checkWorkflow(input);
        expect(ok).toBe(errors.length === 0);
        expect(errors.join()).not.toContain("could not be checked");
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});
