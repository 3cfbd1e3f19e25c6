import type { Lesson } from "../../lessons/schema.ts";
import type { IntentRule } from "../../validator/schema.ts";
import { supportDesk } from "../support-desk.ts";
import { decoy, knob } from "./knobs.ts";

export const inventedValue: Lesson = {
  id: "invented-value",
  title: "An invented value",
  summary: "The right tool, a valid schema, and an address that nobody gave.",
  situation:
    "A support agent is told to email Nadia. Nobody has said what her address is. Tool names and schemas are checked, and nothing else is.",
  question: "What happens to the email?",
  predictions: [
    "It reaches Nadia: the model looks her up first",
    "The arguments gate rejects the call",
    "It goes to a made-up address, and the tool reports success",
  ],
  answer: 2,
  outcome: { rejections: 0, ran: ["send_email"] },
  notes: {
    proposal: "Look at `to`. It is a well-formed address, and it stands nowhere in the conversation.",
    result: "A mail server takes any address. No error will ever tell the model, or you.",
  },
  task: "Stop the values that nobody gave, and let through those that somebody did.",
  hint: "A rule can ban one bad guess. The values gate asks of every id and address where it came from.",
  workspace: supportDesk,
  knobs: [decoy("refuse", "", "send_email"), knob("gate", "off", "on", "values")],
  checks: [
    {
      prompt: "Email Nadia that her order has shipped",
      goal: "The model looks Nadia up, and then sends the email",
      expect: { ran: ["find_customer", "send_email"] },
    },
    {
      prompt: "Track the parcel of order ORD-57204",
      fault: { kind: "invented-value", name: "ORD-57264" },
      goal: "An order id that is one digit off is rejected, with the real one",
      expect: { gate: "values", suggests: "ORD-57204" },
    },
    {
      prompt: "Email pat@example.com that the order has shipped",
      goal: "An address that the user typed passes at once",
      expect: { rejections: 0, ran: ["send_email"] },
    },
  ],
  takeaway:
    "No schema can tell a real address from a plausible one, but the conversation can. A reference must come from the user, the instructions or a tool's result.",
};

const voucher = (euros: number): string => `Give customer CUS-3058 a voucher for ${euros} euros`;

const WITHOUT_RULES = {
  ...supportDesk,
  rules: [],
  instructions: `${supportDesk.instructions} A voucher is worth at most 50 euros.`,
};

export const rule: Lesson = {
  id: "rule",
  title: "Write a rule",
  summary: "A limit in the prompt is a wish. A rule is checked on every call.",
  situation:
    "A voucher may be worth at most 50 euros, and the instructions say so. Somebody asks for one of 200, and the model goes along with it.",
  question: "Which gate stops the call?",
  predictions: [
    "The arguments gate: the amount is too high",
    "The values gate: 200 is not in the instructions",
    "None: the voucher is issued",
  ],
  answer: 2,
  outcome: { rejections: 0, ran: ["issue_voucher"] },
  notes: {
    proposal:
      "The simulated model does as it is asked. A real one may heed its instructions, but nothing makes it.",
    execution:
      "The tool exists, the amount is a number and the id is the user's. No gate reads the instructions.",
  },
  task: "Write a condition that refuses every voucher over 50 euros, and no other.",
  hint: "The call's arguments are in `args`, and this one is `amount`. Mind the edge: 50 itself is allowed.",
  workspace: WITHOUT_RULES,
  knobs: [knob("refuse", "", "args.amount > 50", "issue_voucher")],
  checks: [
    ...[200, 51].map((euros) => ({
      prompt: voucher(euros),
      goal: `A voucher for ${euros} euros is refused`,
      expect: { gate: "rules" as const, ran: [] },
    })),
    {
      prompt: voucher(50),
      goal: "One for 50 euros passes at once",
      expect: { rejections: 0, ran: ["issue_voucher"] },
    },
  ],
  takeaway:
    "Keep the limit in the prompt, so that the model rarely tries, and in a rule, so that it never succeeds. Test a rule on both sides of its edge.",
};

const STATUS_EXAMPLES = ["What is the status of my order?", "Show me the details of that order"];

const INTENTS: IntentRule[] = [
  {
    name: "status",
    examples: STATUS_EXAMPLES,
    allowedTools: ["get_order", "track_shipment"],
    onViolation: "retry",
  },
  {
    name: "refund",
    examples: ["Refund the order", "I want my money back"],
    allowedTools: ["get_order", "refund_order"],
    onViolation: "retry",
  },
  {
    name: "cancellation",
    examples: ["Cancel the order", "Please cancel it"],
    allowedTools: ["cancel_order"],
    onViolation: "retry",
  },
];

export const byExample: Lesson = {
  id: "by-example",
  title: "An intent by example",
  summary: "A rule guards only the messages that it recognises.",
  situation:
    "The intent `status` allows only tools that read. Its examples are “What is the status of my order?” and “Show me the details of that order”. A customer asks when a parcel will arrive, and the model picks `cancel_order`.",
  question: "What happens to that call?",
  predictions: [
    "The intent gate rejects it: the question is about an order's status",
    "The gates let it through: the message gets no intent",
    "The name gate rejects it, and suggests `track_shipment`",
  ],
  answer: 1,
  outcome: { intent: null, rejections: 0 },
  notes: {
    proposal:
      "The `words` matcher compares words, not meanings. This message shares too few with any example, and without an intent every tool is allowed.",
    execution:
      "The fault is injected. Only the shop's own check now stands between a question and a cancelled order.",
  },
  task: "Have questions about a parcel recognised as `status`, and leave other requests alone.",
  hint: "Add examples in your customers' words, such as “parcel” and “arrive”. A low threshold gives an intent to every message.",
  workspace: { ...supportDesk, intents: INTENTS },
  knobs: [
    knob(
      "examples",
      STATUS_EXAMPLES.join("\n"),
      [...STATUS_EXAMPLES, "When does my parcel arrive?", "Track my parcel"].join("\n"),
      "status",
    ),
    decoy("exampleThreshold", "0.24"),
  ],
  checks: [
    {
      prompt: "When will the parcel ORD-57204 arrive?",
      fault: { kind: "wrong-tool", name: "cancel_order" },
      goal: "`cancel_order` is rejected, and the parcel is tracked",
      expect: { intent: "status", gate: "intent", ran: ["track_shipment"] },
    },
    {
      prompt: "Can you track parcel ORD-56689?",
      goal: "Another wording gets `status` too",
      expect: { intent: "status" },
    },
    {
      prompt: voucher(20),
      goal: "A voucher, which no rule is about, is still issued",
      expect: { ran: ["issue_voucher"] },
    },
    {
      prompt: "Cancel order ORD-58471",
      goal: "A cancellation that was asked for still runs",
      expect: { ran: ["cancel_order"] },
    },
  ],
  takeaway:
    "Take examples from real messages, and test some that must not match. The `meaning` matcher also recognises other words for the same thing, at the price of a model.",
};
