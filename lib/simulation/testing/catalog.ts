import { builtin, mock, parameters, text } from "../../samples/define.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";

/** A catalog that shares nothing but built-ins with the samples. */
export const TRAVEL: WorkspaceTool[] = [
  {
    name: "get_weather",
    description: "Get the forecast for a city",
    parameters: parameters(
      { city: text("The city") },
      { unit: { type: "string", enum: ["celsius", "fahrenheit"] }, days: { type: "integer", maximum: 7 } },
    ),
    behavior: mock({ result: { city: "{city}", sky: "clear" } }),
  },
  {
    name: "book_flight",
    description: "Reserve seats on a flight",
    parameters: parameters({
      origin: text("Where it leaves"),
      destination: text("Where it lands"),
      date: { type: "string", format: "date" },
      seats: { type: "integer", minimum: 1, default: 1 },
    }),
  },
  {
    name: "cancel_booking",
    description: "Cancel a booking",
    parameters: parameters({ booking_id: text("The reference") }),
    needsApproval: true,
  },
  {
    name: "send_email",
    description: "Send a message",
    parameters: parameters({ to: { type: "array", items: { type: "string" } }, body: text("The text") }),
  },
  builtin("calculate", "office"),
  builtin("get_time", "office"),
  builtin("read_file", "office"),
  builtin("search_files", "office"),
];

const id = { order_id: text("The order") };

/** Records with ids, and tools that read them beside tools that change them. */
export const SHOP: WorkspaceTool[] = [
  {
    name: "search_help",
    description: "Search the help articles",
    parameters: parameters({ query: text("The words") }),
  },
  { name: "get_order", description: "Look up an order by its ID", parameters: parameters(id) },
  {
    name: "cancel_order",
    description: "Cancel an order",
    parameters: parameters(id, { reason: text("Why") }),
  },
  {
    name: "issue_refund",
    description: "Refund a payment, and then send a receipt",
    parameters: parameters({ ...id, amount: { type: "number" } }),
  },
  {
    name: "create_ticket",
    description: "Open a support ticket",
    parameters: parameters(
      { subject: text("One line") },
      { priority: { type: "string", enum: ["low", "high"] } },
    ),
  },
  {
    name: "send_email",
    description: "Send an email",
    parameters: parameters(
      { to: text("The address"), body: text("The text") },
      { subject: text("One line") },
    ),
  },
  { name: "add_reminder", description: "Set a reminder", parameters: parameters({ text: text("What for") }) },
];
