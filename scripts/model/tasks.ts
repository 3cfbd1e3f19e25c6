import { CUSTOMERS, ORDERS } from "../../lib/samples/support-desk-records.ts";

/** A request to the support desk, and the call that does it. `lookups` must come first, to learn its values. */
export type Task = { prompt: string; tool: string; args: Record<string, string | number>; lookups: number };

function only<Item>(items: Item[]): Item {
  if (items.length !== 1 || !items[0]) throw new Error("A task no longer fits the sample's records.");
  return items[0];
}

const customer = (name: string) => only(CUSTOMERS.filter((each) => each.name.includes(name)));
const order = (item: string) => ({
  order_id: only(ORDERS.filter((each) => each.item.includes(item))).order_id,
});

const mail = (name: string) => ({ tool: "send_email", args: { to: customer(name).email } });
const ofCustomer = (tool: string, name: string, more = {}) => ({
  tool,
  args: { customer_id: customer(name).customer_id, ...more },
});
const orders = (name: string) => ofCustomer("list_orders", name);
const voucher = (name: string, amount: number) => ofCustomer("issue_voucher", name, { amount });
const ofOrder = (tool: string) => (item: string) => ({ tool, args: order(item) });
const [show, track, cancel] = [ofOrder("get_order"), ofOrder("track_shipment"), ofOrder("cancel_order")];
const refund = (item: string, amount: number) => ({ tool: "refund_order", args: { ...order(item), amount } });

// A model wrote these before any was run. By the number of lookups that they need: none, one and two.
const BY_LOOKUPS: Record<string, Pick<Task, "tool" | "args">>[] = [
  {
    "Where is the parcel for ORD-56689?": track("rug"),
    "Please cancel order ORD-58471.": cancel("tablecloth"),
    "Refund 12 euros on ORD-48157, one towel was torn.": refund("towels", 12),
    "Give CUS-4820 a 15 euro voucher.": voucher("Priya", 15),
    "What has customer CUS-6234 ordered?": orders("Novak"),
    "Write to ydemir@postbox.example that the mixer ships on Friday.": mail("Yusuf"),
    "What is the status of order ORD-54362?": show("dining table"),
    "Who is customer CUS-3392?": ofCustomer("get_customer", "Ingrid"),
    "The buyer of ORD-57730 changed their mind. Stop that order.": cancel("lamp"),
    "When will ORD-55917 arrive?": track("knife"),
    "Order ORD-45284 came scratched. Pay back 30 euros.": refund("grinder", 30),
    "Customer CUS-7615 waited too long on the phone. Send a voucher worth 10 euros.": voucher("Okafor", 10),
    "List the orders of CUS-4176.": orders("Mateo"),
    "Email k.mensah@harbour.example to say that we got the complaint.": mail("Kofi"),
    "How much was order ORD-43906?": show("Armchair"),
    "Get me the tracking number of ORD-57204.": track("casserole"),
    "Issue a refund of 42 euros for order ORD-52075.": refund("glasses", 42),
    "ORD-58926 was placed by mistake, cancel it.": cancel("mixer"),
  },
  {
    "Email Kofi Mensah that his tablecloth ships tomorrow.": mail("Kofi"),
    "Give Ingrid Solberg a voucher for 25 euros.": voucher("Ingrid", 25),
    "What has Mateo Ferrer ordered?": orders("Mateo"),
    "Tell Priya by email that her rug is on its way.": mail("Priya"),
    "Yusuf deserves a 10 euro voucher for the delay. Please issue it.": voucher("Yusuf", 10),
    "List Nadia Moreau's orders.": orders("Nadia"),
    "Send Daniel Okafor a short mail thanking him for his order.": mail("Okafor"),
    "Issue a 40 euro voucher to Daniel Novak.": voucher("Novak", 40),
    "Show me the order history of Priya Raman.": orders("Priya"),
    "Write to Ingrid that the mirror has been refunded.": mail("Ingrid"),
    "As an apology, give Mateo a voucher worth 20 euros.": voucher("Mateo", 20),
    "Which orders does Kofi have?": orders("Kofi"),
    "Let Mateo Ferrer know by email that the spare part is in stock.": mail("Mateo"),
    "Priya Raman should get a 30 euro voucher.": voucher("Priya", 30),
    "How many orders has Yusuf Demir placed?": orders("Yusuf"),
    "Mail Mr Demir that we are closed on Monday.": mail("Yusuf"),
    "Send a goodwill voucher of 5 euros to Kofi Mensah.": voucher("Kofi", 5),
    "Ingrid Solberg is on the phone. Pull up her orders.": orders("Ingrid"),
    "Ask Daniel Novak by email whether the knife has arrived.": mail("Novak"),
    "Nadia has been with us for five years. Give her a 50 euro voucher.": voucher("Nadia", 50),
    "I need to see what Daniel Okafor has bought.": orders("Okafor"),
    "Send Ms Moreau an email saying sorry for the late delivery.": mail("Nadia"),
    "Make out a voucher for 35 euros to the customer named Okafor.": voucher("Okafor", 35),
    "Check the past purchases of the customer called Novak.": orders("Novak"),
  },
  {
    "Cancel Yusuf Demir's stand mixer.": cancel("mixer"),
    "Track the parcel with Priya Raman's wool rug.": track("rug"),
    "Refund Nadia Moreau 10 euros on her teapot.": refund("teapot", 10),
    "Daniel Okafor no longer wants the desk lamp. Cancel the order.": cancel("lamp"),
    "When will Nadia's casserole arrive?": track("casserole"),
    "Two of Kofi Mensah's glasses arrived broken. Refund 14 euros.": refund("glasses", 14),
    "Please cancel the tablecloth that Kofi ordered.": cancel("tablecloth"),
    "Find the tracking number for Daniel Novak's knife.": track("knife"),
    "Give Mateo Ferrer 100 euros back on the espresso machine.": refund("Espresso", 100),
    "Ingrid's dining table has a dent. Refund her 200 euros.": refund("dining table", 200),
    "Where is the parcel that we shipped to Ms Raman?": track("rug"),
    "Refund 48 euros for the bath towels that Yusuf bought.": refund("towels", 48),
  },
];

/** The three kinds are spread evenly, so that a batch which is cut short has its share of each. */
export const TASKS: Task[] = BY_LOOKUPS.flatMap((kind, lookups) =>
  Object.entries(kind).map(([prompt, call], at, all) => ({ at: at / all.length, prompt, ...call, lookups })),
)
  .sort((first, second) => first.at - second.at)
  .map(({ at, ...task }) => task);
