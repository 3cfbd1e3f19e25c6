// A made-up log of a bicycle rental's agent. No model wrote it, and its rates say nothing about any.

import type { JsonObject } from "../base/json/value.ts";
import { seededRandom } from "../base/random.ts";
import { parameters, text } from "./define.ts";

const DAY_MS = 86_400_000;
const DAYS = 28;
const CONVERSATIONS = 360;
/** The days on which the stock service is down far more often. */
const OUTAGE = [17, 18, 19];

/** `slips` is how often, in a hundred chances, a model makes each kind of mistake. */
const MODELS = [
  { name: "made-up/heron-70b", slips: 4 },
  { name: "made-up/finch-8b", slips: 14 },
  { name: "made-up/wren-2b", slips: 30 },
];

const STATIONS = ["Harbour", "Old Town", "University", "Central Park"];
/** What a rider asks for, what the tool takes, and what a careless model sends. */
const BIKES = [
  { asked: "an e-bike", right: "electric", wrong: "e-bike" },
  { asked: "a normal bike", right: "city", wrong: "normal" },
  { asked: "a bike with a box", right: "cargo", wrong: "box" },
];

const TOOLS = [
  ["find_rider", "Find a rider's account", { email: text("The rider's email address") }],
  ["list_bookings", "List a rider's bookings", { rider_id: text("The rider's id") }],
  ["check_stock", "Count the free bikes at a station", { station: text("The station's name") }],
  ["book_bike", "Book a bike", { station: text("The station's name"), bike_type: text("The kind of bike") }],
  ["cancel_booking", "Cancel a booking", { booking_id: text("The booking's id") }],
  ["send_receipt", "Email the latest receipt", { email: text("Where to send it") }],
] as const;

/** Request bodies as JSON Lines, over the four weeks before `endsAt`. Only their times depend on it. */
export function sampleLog(endsAt: number): string {
  const tools = TOOLS.map(([name, description, required]) => ({
    type: "function",
    function: { name, description, parameters: parameters(required) },
  }));
  const lines = Array.from({ length: CONVERSATIONS }, (_, number) => {
    const day = (number * DAYS) / CONVERSATIONS;
    const created = Math.floor((endsAt - (DAYS - day) * DAY_MS) / 1000);
    return JSON.stringify({ created, tools, ...conversation(number, Math.floor(day)) });
  });
  return `${lines.join("\n")}\n`;
}

function conversation(number: number, day: number): { model: string; messages: JsonObject[] } {
  const random = seededRandom("sample log", number);
  const pick = <Item>(items: readonly Item[]) => items[random.below(items.length)] as Item;
  const happens = (percent: number): boolean => random.below(100) < percent;
  const model = pick(MODELS);
  const slips = (): boolean => happens(model.slips);
  const rider = { rider_id: `R-${10_000 + random.below(90_000)}`, email: `rider${100 + number}@example.com` };
  const bookingId = `BK-${100_000 + random.below(900_000)}`;

  const messages: JsonObject[] = [{ role: "system", content: "You help the riders of a bicycle rental." }];
  const say = (role: string, content: string) => void messages.push({ role, content });
  function call(name: string, args: JsonObject, result: unknown): void {
    const id = `call_made_up_${number}_${messages.length}`;
    const calls = [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }];
    messages.push(
      { role: "assistant", content: null, tool_calls: calls },
      { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
    );
  }

  function book(): string {
    const [station, bike] = [pick(STATIONS), pick(BIKES)];
    say("user", `I need ${bike.asked} at ${station}.`);
    while (happens(OUTAGE.includes(day) ? 45 : 5)) {
      call("check_stock", { station }, { error: "HTTP 503: the stock service did not answer" });
      if (slips()) return "I cannot see the stock right now.";
    }
    call("check_stock", { station }, { free: 1 + random.below(12) });
    if (slips() || slips()) {
      const error = `Unknown bike_type '${bike.wrong}'`;
      call("book_bike", { station, bike_type: bike.wrong }, { error });
      if (slips()) call("book_bike", { station, bike_type: bike.wrong }, { error });
      if (slips()) return "That kind of bike cannot be booked.";
    }
    call("book_bike", { station, bike_type: bike.right }, { booking_id: bookingId });
    return `Your booking is ${bookingId}.`;
  }

  function cancel(): string {
    say("user", `Please cancel my booking. I am ${rider.email}.`);
    call("find_rider", { email: rider.email }, rider);
    const { rider_id } = rider;
    if (slips()) {
      const invented = pick(["BK-123456", "BK-000001"]);
      call("cancel_booking", { booking_id: invented }, { error: `No booking ${invented}` });
      if (slips()) return "I found no booking to cancel.";
    }
    if (slips()) call("get_bookings", { rider_id }, { error: "Unknown tool get_bookings" });
    call("list_bookings", { rider_id }, [{ booking_id: bookingId, station: pick(STATIONS) }]);
    call("cancel_booking", { booking_id: bookingId }, { cancelled: bookingId });
    return "It is cancelled.";
  }

  /** The mistake that no error shows: the receipt goes to an address that nobody gave. */
  function sendReceipt(): string {
    say("user", "Can you send me my receipt?");
    const guesses = slips();
    if (!guesses) {
      say("assistant", "To which address?");
      say("user", rider.email);
    }
    call("send_receipt", { email: guesses ? "customer@example.com" : rider.email }, { sent: true });
    return "The receipt is on its way.";
  }

  say("assistant", pick([book, book, book, book, cancel, cancel, sendReceipt])());
  return { model: model.name, messages };
}
