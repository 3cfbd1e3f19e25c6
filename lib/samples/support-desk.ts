import { conditionOf } from "../validator/rules/forms.ts";
import type { Rule } from "../validator/schema.ts";
import type { Example, RuleTest, Workspace } from "../workspace/schema.ts";
import { SUPPORT_DESK_TOOLS } from "./support-desk-tools.ts";

const rules: Rule[] = [
  {
    name: "Refunds over 500 need approval",
    tools: ["refund_order"],
    when: conditionOf({ kind: "limit", parameter: ["amount"], side: "above", limit: 500 }),
    action: "ask",
    message: "A supervisor signs off every refund of more than 500 euros.",
  },
  {
    name: "Vouchers up to 50",
    tools: ["issue_voucher"],
    when: conditionOf({ kind: "limit", parameter: ["amount"], side: "above", limit: 50 }),
    action: "retry",
    message: "A voucher is worth at most 50 euros.",
  },
  {
    name: "No voucher after a refund",
    tools: ["issue_voucher"],
    when: conditionOf({ kind: "never-after", tool: "refund_order" }),
    action: "retry",
    message: "Once a refund has been requested, no voucher is given on top of it.",
  },
];

const refund = (amount: number) => ({
  name: "refund_order",
  arguments: `{ "order_id": "ORD-53848", "amount": ${amount} }`,
});
const voucher = { name: "issue_voucher", arguments: '{ "customer_id": "CUS-2741", "amount": 20 }' };

const ruleTests: RuleTest[] = [
  { call: refund(500), outcome: "run" },
  { call: refund(900), outcome: "ask", rule: "Refunds over 500 need approval" },
  { call: voucher, outcome: "run" },
  {
    call: { ...voucher, earlier: [{ ...refund(10), status: "succeeded" }] },
    outcome: "retry",
    rule: "No voucher after a refund",
  },
];

const examples: Example[] = [
  {
    title: "An invented address",
    note: "The model makes up nadia@example.com. Nobody gave that address, so it is told to look up the real one.",
    prompt: "Email Nadia that her order has shipped",
  },
  {
    title: "An id a digit off",
    note: "ORD-57264 would be another order. The feedback offers the id from your message, with the words around it.",
    prompt: "Track the parcel of order ORD-57204",
    fault: { kind: "invented-value", name: "ORD-57264" },
  },
  {
    title: "A small refund",
    note: "The order's id comes from your message and no rule matches, so the refund runs.",
    prompt: "Refund 5 euros on order ORD-52075",
  },
  {
    title: "A large refund",
    note: "A rule holds every refund over 500, so the call waits for your approval.",
    prompt: "Refund 900 euros on order ORD-53848",
  },
  {
    title: "A rule that refuses",
    note: "A voucher is worth at most 50. The model is told so, and passes that on instead of working around it.",
    prompt: "Give customer CUS-3058 a voucher for 200 euros",
  },
  {
    title: "A rule about history",
    note: "The voucher would pass on its own, but a rule refuses it after a refund.",
    prompt: "Refund 10 euros on order ORD-49821, then give customer CUS-2741 a voucher for 20 euros",
  },
];

export const supportDesk: Workspace = {
  name: "Support desk",
  tools: SUPPORT_DESK_TOOLS,
  intents: [],
  rules,
  intentTests: [],
  ruleTests,
  policy: {},
  instructions:
    "You help the support team of an online shop for home and kitchen goods. Use the tools to do what they ask about customers, orders, refunds and mail. Amounts are in euros. Answer briefly, and say so if something could not be done.",
  files: {},
  examples,
  mcpServers: [],
};
