import type { Behavior, MockResponse, WorkspaceTool } from "../workspace/schema.ts";
import { mock, parameters, text } from "./define.ts";
import { CUSTOMERS, type Customer, ORDERS, type Order, SHIPMENTS } from "./support-desk-records.ts";

function forEachCustomer(respond: (customer: Customer) => MockResponse): Behavior {
  return mock(
    ...CUSTOMERS.map((customer) => ({ when: { customer_id: customer.customer_id }, ...respond(customer) })),
    { error: "No customer has the id {customer_id}." },
  );
}

function forEachOrder(respond: (order: Order) => MockResponse): Behavior {
  return mock(...ORDERS.map((order) => ({ when: { order_id: order.order_id }, ...respond(order) })), {
    error: "No order has the id {order_id}.",
  });
}

/** A mock's first match answers, so surnames come first: "Daniel Novak" finds one customer, and "Daniel" two. */
function searchByName(): Behavior {
  const names = CUSTOMERS.map(({ name }) => name.split(" "));
  const words = new Set([...names.flatMap((each) => each.slice(1)), ...names.flat()]);
  const responses = [...words].flatMap((word) => {
    const customers = CUSTOMERS.filter(({ name }) => name.includes(word));
    return [word, word.toLowerCase()].map((each) => ({ when: { name: `*${each}*` }, result: { customers } }));
  });
  return mock(...responses, { result: { customers: [] } });
}

const customer_id = text("The id of the customer");
const order_id = text("The id of the order");
const euros = (description: string) => ({ type: "number", exclusiveMinimum: 0, description });

const customers: WorkspaceTool[] = [
  {
    name: "find_customer",
    description: "Find a customer by name. Returns the id, email address and city of each match.",
    parameters: parameters({ name: text("A first name, a surname or both") }),
    behavior: searchByName(),
  },
  {
    name: "get_customer",
    description: "Get the name, email address and city of the customer who has an id.",
    parameters: parameters({ customer_id }),
    behavior: forEachCustomer((result) => ({ result })),
  },
];

const orders: WorkspaceTool[] = [
  {
    name: "list_orders",
    description: "List a customer's orders, newest first, each with its id, item, total and status.",
    parameters: parameters({ customer_id }),
    behavior: forEachCustomer((customer) => ({
      result: { orders: ORDERS.filter((order) => order.customer_id === customer.customer_id) },
    })),
  },
  {
    name: "get_order",
    description: "Get one order: its customer, date, item, total and status.",
    parameters: parameters({ order_id }),
    behavior: forEachOrder((result) => ({ result })),
  },
  {
    name: "track_shipment",
    description:
      "Track the parcel of an order that has shipped: its tracking number and when it will arrive.",
    parameters: parameters({ order_id }),
    behavior: forEachOrder(({ order_id, status }) =>
      order_id in SHIPMENTS
        ? { result: { order_id, ...SHIPMENTS[order_id] } }
        : { error: `No parcel is on its way for ${order_id}: its status is ${status}.` },
    ),
  },
  {
    name: "cancel_order",
    description: "Cancel an order that has not shipped yet. The customer is not charged.",
    parameters: parameters({ order_id }),
    behavior: forEachOrder(({ order_id, status }) =>
      status === "processing"
        ? { result: { order_id, status: "cancelled" } }
        : { error: `${order_id} cannot be cancelled: its status is ${status}.` },
    ),
  },
];

const payments: WorkspaceTool[] = [
  {
    name: "refund_order",
    description: "Refund all or part of an order that has shipped, to the card that paid for it.",
    parameters: parameters(
      { order_id, amount: euros("How much to refund, in euros") },
      { reason: text("Why the customer gets a refund") },
    ),
    behavior: forEachOrder(({ order_id, item, status }) =>
      status === "shipped" || status === "delivered"
        ? { result: { refund_id: order_id.replace("ORD", "REF"), order_id, item, refunded: "{amount}" } }
        : { error: `${order_id} cannot be refunded: its status is ${status}.` },
    ),
  },
  {
    name: "issue_voucher",
    description: "Give a customer a voucher to spend in the shop, as a gesture of goodwill.",
    parameters: parameters({ customer_id, amount: euros("What the voucher is worth, in euros") }),
    behavior: forEachCustomer(({ customer_id, name }) => ({
      result: { voucher: customer_id.replace("CUS", "GIFT"), customer: name, worth: "{amount}" },
    })),
  },
];

const mail: WorkspaceTool[] = [
  {
    name: "send_email",
    description: "Send an email to a customer.",
    parameters: parameters(
      { to: text("The customer's email address"), body: text("The text of the message") },
      { subject: text("The subject line") },
    ),
    // Like a real mail server, it takes any address: nothing tells the model that it made one up.
    behavior: mock({ result: { sent: true, to: "{to}" } }),
  },
];

export const SUPPORT_DESK_TOOLS: WorkspaceTool[] = Object.entries({
  customers,
  orders,
  payments,
  mail,
}).flatMap(([group, tools]) => tools.map((tool) => ({ ...tool, group })));
