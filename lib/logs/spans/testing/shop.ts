import { startProvider } from "../../../models/testing/provider-server.ts";

// One errand for every instrumentation: a wrong name, an invented id that makes its tool throw, and then a refund.

export const SYSTEM = "You work for a shop.";
export const PROMPT = "Refund my last order. I am ana@shop.test.";

const taking = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });

export const TOOLS = {
  find_orders: {
    description: "Finds a customer's orders",
    parameters: taking("email"),
    run: () => [{ order_id: "ORD-48213", total: 30 }],
  },
  read_policy: {
    description: "Reads a policy",
    parameters: taking("topic"),
    run: () => "Refunds take three days.",
  },
  refund_order: {
    description: "Refunds an order",
    parameters: taking("order_id"),
    run({ order_id }) {
      if (order_id !== "ORD-48213") throw new Error("The shop has no such order");
      return { refunded: 30 };
    },
  },
};

const STEPS = [
  [["find_order", { email: "ana@shop.test" }]],
  [["find_orders", { email: "ana@shop.test" }]],
  [
    ["refund_order", { order_id: "ORD-99871" }],
    ["read_policy", { topic: "refunds" }],
  ],
  [["refund_order", { order_id: "ORD-48213" }]],
];

export const CALLS = STEPS.flat();

/** The model on loopback. It takes the errand's next step, whoever asks. */
export function startShopModel() {
  let made = 0;
  return startProvider("openai-compatible", ({ body }) => {
    const step = STEPS[body.messages.filter(({ role }) => role === "assistant").length] ?? [];
    const calls = step.map(([name, args]) => ({
      id: `call_${++made}`,
      name,
      arguments: JSON.stringify(args),
    }));
    const text = calls.length > 0 ? "" : "It is refunded.";
    if (body.stream) return { text, calls };
    const tool_calls = calls.map(({ id, ...call }) => ({ id, type: "function", function: call }));
    const message = text
      ? { role: "assistant", content: text }
      : { role: "assistant", content: null, tool_calls };
    const choices = [{ index: 0, message, finish_reason: text ? "stop" : "tool_calls" }];
    return { body: { id: `chatcmpl-${made}`, object: "chat.completion", model: "test-model", choices } };
  });
}
