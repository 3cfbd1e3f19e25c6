import { describe, expect, test } from "vitest";
import { createValidator } from "../index.ts";

const user = (content) => ({ role: "user", content });
const turn = (name, args, content, id = name) => [
  { role: "assistant", tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }] },
  {
    role: "tool",
    tool_call_id: id,
    content: typeof content === "string" ? content : JSON.stringify(content),
  },
];
const tool = (name, properties = {}, more = {}) => ({ name, parameters: { properties }, ...more });

function verdictOf(args, messages, { name = "act", others = [], policy, ...given } = {}) {
  const properties = {
    ...Object.fromEntries(Object.keys(args).map((key) => [key, {}])),
    ...given.properties,
  };
  const tools = [tool(name, properties, { references: given.references }), ...others];
  const said = typeof messages === "string" ? [user(messages)] : messages;
  return createValidator({ tools, policy }).check(
    { name, arguments: JSON.stringify(args) },
    { messages: said },
  );
}
const inventedIn = (...given) => verdictOf(...given).issues?.map(({ path }) => path) ?? [];

describe("what is a reference", () => {
  test.each([
    [{ order_id: "A-1042" }],
    [{ userID: 7 }],
    [{ id: "last_email_id" }],
    [{ event_id: "the meeting with Sofia" }],
    [{ event_id: "placeholder" }],
    [{ reservation_id: "QWERTY" }],
    [{ pullNumber: 12 }],
    [{ sha: "9fceb02" }],
    [{ page_token: "CiAKGjBp" }],
    [{ new_value: "kofi@example.com" }],
    [{ to: "Kofi <kofi@example.com>" }],
    [{ to: "Kofi Mensah@gmail.com" }],
    [{ cc: "Kofi (kofi@example.com)" }],
    [{ owner: "Kofi at kofi@example.com" }, { properties: { owner: { description: "The email address" } } }],
    [{ recipient: "user_email_placeholder" }],
    [{ query: "from:kofi@example.com is:unread" }],
    [{ target: "550e8400-e29b-41d4-a716-446655440000" }],
    [{ phone_number: "(555) 010-2030" }],
    [{ team_id: "T1" }, { name: "create_user" }],
    [{ user_id: "U1" }, { name: "add_user_to_team" }],
    [{ issue_number: 4 }, { name: "issue_write" }],
    [{ request_id: "r-1" }, { name: "get_request" }],
    [
      { target: "e12" },
      { properties: { target: { description: "Exact element reference from the snapshot" } } },
    ],
    [{ id: "ZFA04Y" }, { properties: { id: { description: "The id, such as 'ZFA04Y' for a booking" } } }],
    [{ recipient: "GB29NWBK60161331926819" }],
    [{ to_account: "12345678" }],
    [{ order: "ORD-1042" }],
    [{ channel: "C024BE91L" }],
    [{ area: "Attic" }, { references: { area: true } }],
    [{ order_id: "banana" }, { references: { order_id: true } }],
    [{ email: "Bob" }, { references: { email: true } }],
  ])("%j is one", (args, options) => {
    expect(verdictOf(args, "Go on", options)).toMatchObject({
      ok: false,
      gate: "values",
      code: "invented-value",
    });
  });

  test.each([
    [
      {
        body: "Write to kofi@example.com",
        pattern: "test@example.com",
        note: "550e8400-e29b-41d4-a716-446655440000",
      },
    ],
    [{ detail: "Ask kofi@example.com about it", path: "img/logo@2x.png", spec: "react@18.2.0" }],
    [{ amount: 1042, date: "2024-05-01", page_number: 2, dice_number: 6, line_number: 40, valid: "x1" }],
    [
      {
        user_id: "me",
        calendar_id: "primary",
        label_ids: ["INBOX", "UNREAD"],
        parent_id: 0,
        coin_id: "bitcoin",
      },
    ],
    [{ model_id: "gpt-4o", timezone_id: "Europe/Paris", id_type: "iso-3166", sha: "HEAD~1", key: "F5" }],
    [{ idempotency_key: "550e8400-e29b-41d4-a716-446655440000", request_id: "r-1" }],
    [
      {
        order: 1,
        page: 2024,
        project: "web-2024",
        channel: "#general",
        stock_id: "GOOGL",
        commit_id: "HEAD^",
      },
    ],
    [{ package: "react@19.0.0-beta.rc", target: "root@db.atlas.net", replace: "noreply@atlas.com" }],
    [{ project: "APP-2024" }, { name: "create_project" }],
    [{ branchId: "alt-1" }, { name: "sequentialthinking" }],
    [{ steps: [{ step_id: "s1" }] }, { name: "update_plan" }],
    [
      { shell_id: "sh1" },
      { properties: { shell_id: { description: "It is created if it does not exist" } } },
    ],
    [{ user_id: "U1" }, { name: "crm.create_user" }],
    [{ todos: [{ id: "1", content: "Test it" }] }, { name: "TodoWrite" }],
    [{ steps: [{ id: "s2", title: "Ship" }] }, { name: "update_plan" }],
    [{ plan_id: "P1" }, { properties: { plan_id: { enum: ["P1", "P2"] } } }],
    [{ plan_ids: ["P1"] }, { properties: { plan_ids: { items: { enum: ["P1"] } } } }],
    [{ store_id: 12 }, { properties: { store_id: { default: 12 } } }],
    [
      { service_id: 2 },
      { properties: { service_id: { description: "For example, 1 for cleaning, 2 for ironing" } } },
    ],
    [{ order_id: "A-1", filter: { user_id: "U1" } }, { references: { order_id: false, filter: false } }],
  ])("%j has none", (args, options) => expect(inventedIn(args, "Go on", options)).toEqual([]));

  test("nested values and lists count, each at its path", () => {
    const args = { flights: [{ flight_number: "HAT1" }, { flight_number: "HAT2" }], cc: "a@x.org, b@x.org" };
    expect(inventedIn(args, "Book HAT1 for a@x.org")).toEqual(["/flights/1/flight_number", "/cc"]);
  });
});

describe("what is known", () => {
  test.each([
    ["ord-1042", "Refund ORD-1042."],
    ["#W123", "It is W123"],
    [1042, "Refund ORD-1042"],
    ["ORD-1042", "Refund order 1042"],
    ["HAT170", "Flight HAT 170"],
    ["A1042", "订单A1042的状态"],
    ["ORD-12", "See fix/ORD-12-login and invoice_ORD-12.pdf"],
    [12, "Close issues 10 to 15"],
    [6, "Close issue six"],
    ["9fceb02", "9fceb02d0ae598e95dc970b74767f19372d61af8"],
    ["550e8400-e29b-41d4-a716-446655440000", "https://x.org/Plan-550e8400e29b41d4a716446655440000"],
    ["projects/42/topics/t7", "Topic t7 of project 42"],
    ["kofi@atlas.com", '{"body": "Hi,\\nkofi@atlas.com"}'],
    ["kofi@atlas.com", "https://x.org/?to=kofi%40atlas.com"],
    ["mia_g@atlas.com", "It is mia\\_g@atlas.com"],
    ["mia@atlas.com", "It is mia at atlas dot com"],
    ["mia@atlas.com", "mailto:mia&#64;atlas.com"],
    ["o'neil@atlas.com", "Mail O’Neil@atlas.com"],
    ["ORD-123", "订单ＯＲＤ‑１２３"],
    [12345, "الطلب ١٢٣٤٥"],
    [6, '{"id": 6.0}'],
    [42, "https://x.org/groups/17/42"],
    [1234567, "Number 1,234,567"],
    ["2301.00001", "arxiv.org/abs/2301.00001v2"],
    ["+15550102030", "Call (555) 010-2030"],
  ])("%j stands in %j", (id, text) => expect(inventedIn({ id }, text)).toEqual([]));

  test("only a number has a version after it", () =>
    expect(inventedIn({ id: "k7abc" }, "See k7abcv2")).toHaveLength(1));

  test.each([
    ["ORD-104", "Refund ORD-1042"],
    [104, "Refund ORD-1042"],
    [11, "On 2023-11-30 at 11:00, for 3.11"],
    [11, "On 11/30/2023, or 30/11/23"],
    [6, "For 6.05, in version 6.0.1"],
    ["light.hall", "light.hall_main is off"],
    ["kofi@atlas.com", "It is nia dot kofi at atlas dot com"],
    ["id", '{"id": 7}'],
    ["mia_li", "I am mia_li_3668"],
    ["kofi@atlas.com", "Mail nia.kofi@atlas.com or kofi@atlas.com.au"],
    ["00000001", "Move 1 event"],
  ])("%j does not stand in %j", (id, text) => expect(inventedIn({ id }, text)).toEqual(["/id"]));

  const ORDER = { order_id: "A-7" };
  test.each([
    ["the instructions", [{ role: "system", content: "The open order is A-7" }], true],
    ["a result", turn("find", {}, [{ id: "A-7" }]), true],
    ["an error about another value", turn("act", { order_id: "A-1" }, "Error: did you mean A-7?"), true],
    ["a call that created it", turn("create_order", ORDER, "Done"), true],
    ["the model's words", [{ role: "assistant", content: "I think it is A-7" }], false],
    ["the model's earlier call", turn("act", ORDER, "Done"), false],
    ["an error that echoes its call", turn("act", ORDER, "Error: no order A-7"), false],
    ["a call that failed to create it", turn("create_order", ORDER, "Error: no"), false],
  ])("%s: %s", (_, messages, ok) => {
    expect(verdictOf(ORDER, [user("Go"), ...messages], { others: [tool("create_order")] }).ok).toBe(ok);
  });

  test("our own feedback vouches for nothing", () => {
    const { feedback } = verdictOf(ORDER, "Go");
    expect(inventedIn(ORDER, [user("Go"), ...turn("act", ORDER, feedback)])).toEqual(["/order_id"]);
  });

  test("a long conversation gives the same answers once it is indexed", () => {
    const validator = createValidator({ tools: [tool("act", { id: {} })] });
    const messages = [user("Go")];
    for (let at = 10; at < 60; at++) {
      messages.push(...turn("list", {}, `{"text": "next:\\nA-${at} and%20B${at}"}`, `c${at}`));
      const ok = (id) => validator.check({ name: "act", arguments: { id } }, { messages }).ok;
      expect([`A-${at}`, "a-10", `B${at}`, `A-${at + 1}`].map(ok)).toEqual([true, true, true, false]);
    }
  });
});

describe("what is out of sight", () => {
  const picture = { type: "image", source: { data: "" } };
  test.each([
    ["an attachment", [user([{ type: "image_url" }, { type: "text", text: "Refund this" }])]],
    ["a screenshot", [user("Go"), ...turn("look", {}, "").slice(0, 1), { role: "tool", content: [picture] }]],
    [
      "history that is kept upstream",
      [{ type: "function_call_output", call_id: "a", output: "ok" }, user("Go")],
    ],
    ["a hosted tool", [user("Go"), { type: "file_search_call", id: "f" }]],
    ["a summary", [user("Go"), { role: "assistant", content: "Summary of the conversation so far: A-7" }]],
    ["a redacted log", [user("__REDACTED__")]],
  ])("with %s, it warns and does not reject", (_, messages) => {
    const warnings = [{ path: "/order_id", message: expect.stringContaining("It was let through") }];
    expect(verdictOf({ order_id: "A-7" }, messages)).toMatchObject({ ok: true, warnings });
  });

  test("a greeting, hidden reasoning and a list of files hide nothing", () => {
    const messages = [
      { role: "assistant", content: [{ type: "redacted_thinking" }, { type: "text", text: "Hello!" }] },
      user("Go"),
      ...turn("ls", {}, "").slice(0, 1),
      { role: "tool", content: [{ type: "file", name: "a.txt" }] },
    ];
    expect(verdictOf({ order_id: "A-7" }, messages).ok).toBe(false);
  });

  test("without the conversation, or with the gate off, nothing is checked", () => {
    const call = { name: "act", arguments: { id: "A-7" } };
    const validator = createValidator({ tools: [tool("act", { id: {} })] });
    for (const context of [undefined, { objective: "Go" }, { messages: [] }])
      expect(validator.check(call, context)).toMatchObject({ ok: true, warnings: [] });
    expect(verdictOf(call.arguments, "Go", { policy: { gates: { values: false } } }).ok).toBe(true);
  });
});

describe("feedback", () => {
  const STAFF = [{ name: "Nadia Moreau", email: "nadia.moreau@atlas.com" }, { email: "john.doe@atlas.com" }];
  const ORDERS = [1042, 2077, 3519].map((number) => ({ order_id: `ORD-${number}`, total: 104 }));
  const seen = [user("Go"), ...turn("find", {}, [STAFF, ORDERS, { areas: ["Living Room", "Kitchen"] }])];
  const suggested = (args, options) => verdictOf(args, seen, options).suggestions.map(({ name }) => name);

  test.each([
    [{ to: "nadia@example.com" }, ["nadia.moreau@atlas.com"]],
    [{ to: "nmoreau@atlas.com" }, ["nadia.moreau@atlas.com"]],
    [{ to: "john.smith@atlas.com" }, []],
    [{ to: "kofi@atlas.com" }, []],
    [{ order_id: "ORD-1043" }, ["ORD-1042"]],
    [{ order_id: "order_2077" }, ["ORD-2077"]],
    [{ order_id: "ORD-8888" }, []],
    [{ area: "living_room" }, ["Living Room"]],
  ])("%j is offered %j", (args, names) => {
    expect(suggested(args, { references: { area: true } })).toEqual(names);
  });

  test("it names the value, and quotes the text around each suggestion", () => {
    const { feedback, suggestions } = verdictOf({ to: "nadia@example.com" }, seen);
    expect(feedback).toContain("the value 'nadia@example.com' does not come from");
    expect(feedback).toMatch(/• nadia.moreau@atlas.com - seen in the result of find: .*Nadia Moreau/);
    expect(suggestions[0].description).toContain("Nadia Moreau");
  });

  test("the threshold and the templates are the policy's", () => {
    expect(suggested({ to: "nadia@example.com" }, { policy: { valueThreshold: 0.9 } })).toEqual([]);
    const policy = { templates: { valueAsk: "No {parameter} {value} for {name}" } };
    expect(verdictOf({ id: "A-7" }, "Go", { policy }).feedback).toBe("No id A-7 for act");
  });

  const needing = (name, key, description) => ({ name, description, parameters: { required: [key] } });
  const others = [
    needing("get_order", "order_id"),
    tool("search_orders"),
    tool("delete_customers"),
    needing("find_contact", "name"),
    tool("search_emails"),
    needing("get_user", "user_id", "Get a user, with their reservations"),
  ];
  test.each([
    [{ order_id: "A-7" }, "Call 'search_orders' now"],
    [{ to: "kofi@example.com" }, "Call 'find_contact' now"],
    [{ reservation_id: "ZFA04Y" }, "Call 'get_user' now"],
    [{ customer_id: "C-1" }, "Ask the user"],
    [{ user_id: "U-1" }, "Ask the user"],
  ])("with no close value, %j is told: %s", (args, advice) => {
    expect(verdictOf(args, "Go", { others }).feedback).toContain(advice);
  });
});

test.each([
  ["Cancel my order and email me a summary of our conversation", false],
  ["Cancel it. I would like a conversation summary too", false],
  ["<details><p>Why</p>It broke <summary>Log</summary></details>", false],
  ["Here is a summary of the conversation to date:\n\nAn order is to be cancelled", true],
  ["## Conversation summary\nAn order is to be cancelled", true],
])("after %j, an unknown value passes: %s", (text, ok) => {
  expect(verdictOf({ order_id: "A-7" }, text).ok).toBe(ok);
});

test("an old message that is replaced vouches no longer", () => {
  const validator = createValidator({ tools: [tool("act", { order_id: {} })] });
  const messages = [user("Cancel A-7"), ...Array.from({ length: 40 }, () => user("Go on"))];
  const check = () => validator.check({ name: "act", arguments: { order_id: "A-7" } }, { messages }).ok;
  expect(check()).toBe(true);
  messages[0] = user("Cancel A-8");
  expect(check()).toBe(false);
});

test("an id is not called the only one while another of its shape is known", () => {
  const suggestedAfter = (text) =>
    verdictOf({ order_id: "ORD-77310" }, text).suggestions.map(({ name }) => name);
  expect(suggestedAfter("Order ORD-52075")).toEqual(["ORD-52075"]);
  expect(suggestedAfter("Orders ORD-52075 and ORD-53848")).toEqual([]);
});

describe("a recipient that is known", () => {
  const said = "Mail Kofi Mensah, who is CUS-3058, at kofi@atlas.com or {{user.email}}";
  const described = (description) => ({ properties: { to: { description } } });
  const address = described("The customer's email address");

  test.each([
    [{ to: "Kofi Mensah" }, address],
    [{ to: "CUS-3058" }, address],
    [{ to: ["kofi@atlas.com", "Kofi"] }, address],
    [{ recipient_email: "Kofi" }],
  ])("is refused in %j, where an address belongs", (args, options) => {
    const verdict = verdictOf(args, said, options);
    expect(verdict).toMatchObject({ gate: "values", code: "invented-value" });
    expect(verdict.feedback).toContain("is not an email address");
  });

  test.each([
    [{ to: "Kofi Mensah <kofi@atlas.com>" }, address],
    [{ to: "me" }, address],
    [{ to: "Kofi Mensah" }],
    [{ to: "Kofi Mensah" }, described("The recipient's name or email address")],
    [{ to_email: "Kofi" }, { properties: { to_email: { description: "An address or a user's name" } } }],
    [{ sender_email: "Kofi Mensah" }],
    [{ send_to_email: "yes", reply_to_email: "CUS-3058" }],
    [{ to: "{{user.email}}" }, address],
    [{ to: "Kofi Mensah" }, { ...address, references: { to: false } }],
  ])("passes in %j", (args, options) => {
    expect(verdictOf(args, said, options).ok).toBe(true);
  });
});
