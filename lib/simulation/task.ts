import type { PlacedValue } from "./argument-values.ts";
import type { AnsweredCall, SimulatedCall } from "./conversation.ts";

/** A call that the model means to make. */
export type PlannedCall = SimulatedCall & {
  /** Why, in a sentence or two. It becomes the model's reasoning. */
  why: string;
  /** The required parameters that the user has to give before the call can go out. */
  missing?: string[];
  /** Set when this call only searches for a value that the interrupted call got wrong. */
  seeks?: MissingPath | { invented: PlacedValue };
};

export type MissingPath = { key: string; wanted: string };

/** One thing that the user asked for, and how far the model has come with it. */
export type Task = {
  /** The words by which a tool is chosen. */
  request: string;
  /** The words from which arguments are taken. */
  details: string;
  /** The user's answers, by parameter. They are kept out of `details`, so that none fills another parameter. */
  answers?: Record<string, string>;
  /** Absent once the task is over. */
  next?: PlannedCall;
  /** Calls to return to, the latest last. */
  interrupted: PlannedCall[];
  attempts: AnsweredCall[];
  /** The parameters whose values are made up. */
  guessed: string[];
  /** Caveats for the answer, such as a changed value, or why there is no result. */
  remarks: string[];
  result?: AnsweredCall;
  /** No tool fits, so the name of the call is made up. */
  isInvented?: boolean;
  /** The tools that the user said not to use. */
  forbidden?: readonly string[];
};

export function newTask(request: string, next?: PlannedCall, details = request): Task {
  return { request, details, next, interrupted: [], attempts: [], guessed: [], remarks: [] };
}

export function isReady({ next }: Task): boolean {
  return next !== undefined && !next.missing?.length;
}

export function retry(task: Task, next: PlannedCall, remark?: string): Task {
  return { ...task, next, remarks: remark ? [...task.remarks, remark] : task.remarks };
}

/** Makes another call first, and comes back to the current one. */
export function detour(task: Task, from: SimulatedCall, next: PlannedCall): Task {
  const resumed = { name: from.name, args: from.args, why: "", seeks: task.next?.seeks };
  return { ...task, next, interrupted: [...task.interrupted, resumed] };
}

export function giveUp(task: Task, remark: string): Task {
  return { ...task, next: undefined, remarks: [...task.remarks, remark] };
}
