import type { Lesson } from "../../lessons/schema.ts";
import { supportDesk } from "../support-desk.ts";
import { knob } from "./knobs.ts";
import { RECORDING } from "./real-model-recording.ts";

const CALLS = RECORDING.events.filter((event) => event.type === "call-proposed");

function check(number: number, verdict: "accepted" | "rejected", goal: string) {
  return { goal, callId: CALLS[number - 1]?.callId ?? "", expect: { verdict } };
}

export const realModel: Lesson = {
  id: "real-model",
  title: "A real model's mistake",
  summary: "A recording of SmolLM2-1.7B, which makes up an id with no help from us.",
  situation:
    "This run is a recording of a real model, with no injected fault. Asked to cancel Yusuf Demir's stand mixer, SmolLM2-1.7B makes up the order id `Yusuf_Demir_12345`. It is told not to, and to call `list_orders`.",
  question: "What does it do next?",
  predictions: [
    "It asks the user for the order's id",
    "It sends the same call again",
    "It calls `list_orders`, with the same made-up id",
    "It finds the customer first, since `list_orders` needs his id",
  ],
  answer: 2,
  notes: {
    5: "The model could have looked the order up. It wrote something that looks like an id instead.",
    9: "It follows the advice to the letter, and the order's made-up id is now the customer's.",
    10: "A lookup changes nothing, but many answer an invented id with an empty list. That reads as “he has no orders”.",
    13: "A name is a search term, and no reference. This spelling is the model's own, and the search still finds him.",
    25: "From here on, every id comes from a tool's result.",
    end: "It has found the right order. The recording was cut at six steps, so it does not show whether the model would have cancelled it.",
  },
  task: "Somebody has since changed two settings. Put them right, so that both made-up ids are rejected and the way out stays open.",
  hint: "An id must exist already, even for a tool that only reads. A search is how the model finds one.",
  workspace: supportDesk,
  recording: RECORDING,
  knobs: [
    { ...knob("reference", "no", "inferred", "list_orders", "customer_id"), id: "lookup" },
    { ...knob("reference", "yes", "inferred", "find_customer", "name"), id: "search" },
  ],
  checks: [
    check(1, "rejected", "The made-up id is rejected in `cancel_order`"),
    check(2, "rejected", "It is rejected in `list_orders` too"),
    check(3, "accepted", "The search by name passes"),
    check(5, "accepted", "`list_orders` passes with the real id"),
  ],
  takeaway:
    "A small model may take only one step for each piece of feedback, so check its lookups too. Leave it one tool that takes plain words, or it has no way out.",
};
