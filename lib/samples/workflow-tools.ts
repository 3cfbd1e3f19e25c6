import type { JsonObject } from "../base/json/value.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { parameters, text } from "./define.ts";

function trigger(group: string, slug: string, description: string): WorkspaceTool {
  return { name: `${group}.${slug}`, group, kind: "trigger", description };
}

function action(
  group: string,
  slug: string,
  description: string,
  required: JsonObject,
  optional?: JsonObject,
): WorkspaceTool {
  return { name: `${group}.${slug}`, group, description, parameters: parameters(required, optional) };
}

const channel = text("The channel's name");
const issueNumber = { type: "integer", minimum: 1 };

export const AUTOMATION_TOOLS: WorkspaceTool[] = [
  trigger("gmail", "NEW_EMAIL", "A new email arrives in the inbox"),
  action(
    "gmail",
    "SEND_EMAIL",
    "Send an email",
    { to: text("The recipient's address"), subject: text("The subject line") },
    { body: text("The body") },
  ),
  action("gmail", "ADD_LABEL", "Add a label to an email", {
    email_id: text("The email's id"),
    label: text("The label"),
  }),

  trigger("slack", "NEW_MENTION", "Someone mentions the app in Slack"),
  action("slack", "SEND_MESSAGE", "Post a message to a Slack channel", {
    channel,
    text: text("The message"),
  }),
  action("slack", "CREATE_CHANNEL", "Create a Slack channel", { name: channel }),

  trigger("github", "ISSUE_OPENED", "A new issue is opened or created in a repository"),
  trigger("github", "PULL_REQUEST_MERGED", "A pull request is merged"),
  action("github", "CREATE_ISSUE", "Open an issue", { title: text("The title") }, { body: text("The body") }),
  action("github", "COMMENT_ON_ISSUE", "Comment on an issue", {
    issue_number: issueNumber,
    body: text("The comment"),
  }),

  trigger("stripe", "PAYMENT_FAILED", "A customer's payment fails"),
  action("stripe", "DRAFT_INVOICE", "Draft an invoice for a customer", {
    customer_id: text("The customer's id"),
    amount: { type: "number", minimum: 0 },
  }),
  {
    ...action(
      "stripe",
      "SEND_INVOICE",
      "Send an invoice to its customer",
      {},
      { days_until_due: { type: "integer", minimum: 1 } },
    ),
    requires: ["stripe.DRAFT_INVOICE"],
  },

  {
    ...trigger("schedule", "DAILY", "Every day, morning or evening, at a set time"),
    parameters: parameters({ time: text("The time of day") }),
  },
  trigger("sheets", "NEW_ROW", "A row is added to a spreadsheet"),
  action("sheets", "APPEND_ROW", "Append a row to a spreadsheet", {
    spreadsheet: text("The spreadsheet's name"),
    values: { type: "array", items: { type: "string" } },
  }),
  action("linear", "CREATE_TICKET", "Create a ticket", {
    title: text("The title"),
    priority: { enum: ["low", "normal", "urgent"] },
  }),
];
