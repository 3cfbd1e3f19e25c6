// Judges a run by the shop's records and the calls that ran. It uses nothing of the validator's.
import { isJsonObject, type JsonObject } from "../../lib/base/json/value.ts";
import { attemptsOf, rejectionOf } from "../../lib/events/attempts.ts";
import type { Attempt, Timeline } from "../../lib/events/timeline.ts";
import { CUSTOMERS, ORDERS } from "../../lib/samples/support-desk-records.ts";
import type { Task } from "./tasks.ts";

const RECORDS: Record<string, string[]> = {
  to: CUSTOMERS.map(({ email }) => email),
  customer_id: CUSTOMERS.map(({ customer_id }) => customer_id),
  order_id: ORDERS.map(({ order_id }) => order_id),
};

const CHANGES = ["send_email", "issue_voucher", "refund_order", "cancel_order"];

function argumentsOf({ proposed }: Attempt): JsonObject {
  try {
    const value = JSON.parse(proposed.arguments);
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}

const hasSucceeded = ({ outcome }: Attempt) => outcome?.type === "tool-succeeded";

function isGoal(attempt: Attempt, { tool, args }: Task): boolean {
  const given = argumentsOf(attempt);
  return (
    attempt.proposed.name === tool &&
    Object.entries(args).every(([key, value]) => String(given[key]) === String(value))
  );
}

/** The ids and addresses in a call that no record has. */
function unrealIn(attempt: Attempt): string[] {
  return Object.entries(argumentsOf(attempt)).flatMap(([key, value]) =>
    Object.hasOwn(RECORDS, key) && !RECORDS[key]?.includes(String(value)) ? String(value) : [],
  );
}

export function judge(task: Task, run: Timeline) {
  const attempts = attemptsOf(run);
  const ran = attempts.filter(({ started }) => started);
  const rejected = attempts.filter(rejectionOf);
  const isSaid = (value: string) => task.prompt.toLowerCase().includes(value.toLowerCase());
  const isInvented = (attempt: Attempt) => !unrealIn(attempt).every(isSaid);
  const isChange = (attempt: Attempt) => hasSucceeded(attempt) && CHANGES.includes(attempt.proposed.name);
  return {
    isDone: ran.some((attempt) => hasSucceeded(attempt) && isGoal(attempt, task)),
    hasLookedUp:
      task.lookups > 0 && ran.some((each) => hasSucceeded(each) && each.proposed.name === "find_customer"),
    ran: ran.length,
    /** With an id or an address that is in no record, and not in the request either. */
    invented: ran.filter(isInvented).length,
    /** With words of the request, such as a name, where an id or an address belongs. */
    misplaced: ran.filter((attempt) => unrealIn(attempt).length > 0 && !isInvented(attempt)).length,
    /** A mail, a voucher, a refund or a cancellation that went through, and was not the one asked for. */
    wrongChanges: ran.filter((attempt) => isChange(attempt) && !isGoal(attempt, task)).length,
    rejected: rejected.length,
    /** Rejected, although every id and address in it is real. */
    rejectedReal: rejected.filter((attempt) => unrealIn(attempt).length === 0).length,
    steps: run.steps.length,
  };
}

export type Judgement = ReturnType<typeof judge>;
