import { getOrCreate } from "../../base/collections.ts";
import { canonicalJson, isJsonObject, isSame } from "../../base/json/value.ts";
import { isCredential } from "../../base/secret-names.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Tool } from "../../validator/index.ts";
import { KnownValues } from "../../validator/values/known.ts";
import { inferredRole, overrideAt, type Role } from "../../validator/values/parameters.ts";
import { findToken } from "../../validator/values/tokens.ts";
import type { KeptConversation } from "../calls.ts";
import type { Judge, JudgedConversation } from "../judge.ts";
import { readProblem } from "../problem.ts";

/** There is one object for each path, whatever the tool. `name` is the path with dots. */
export type Parameter = { path: string[]; name: string };

/** As a condition's `type(…)` gives it. */
export type CelType = "string" | "double" | "bool" | "list" | "map" | "null_type";

/** What a call passes for a parameter. */
type Passed = {
  /** As `valuesOf` gives them: every list opened, and no null. */
  items: unknown[];
  /** Left out inside a list, where `has` and `type` do not reach. */
  type?: CelType;
  /** Those of the items that a rule may name. */
  labels: (string | boolean)[];
  /** It could be made a reference, and then nobody would have given its value. */
  isUnheard: boolean;
  isId: boolean;
};

/** A call that passes the gates today, and whose tool has answered. */
export type Observed = {
  conversation: KeptConversation;
  /** As the catalog has it. */
  tool: Tool;
  passed: Map<Parameter, Passed>;
  /** The start of its error in lower case, if it failed. */
  error: string | undefined;
  /** The same call has failed, and none has succeeded since. */
  isRepeat: boolean;
  isEmpty: boolean;
};

const MOST = { depth: 3, parameters: 30, items: 20, keyLength: 64, errorLength: 2_000, valueLength: 200 };
/**
 * A call with more parameters than this counts once, however often a rerun or a scheduled job sends it. Its copies
 * would show that each of its values always fails, and cannot show which one is the cause.
 */
const MOST_IN_COPIES = 5;
const ID_ROLES: readonly Role[] = ["id", "sha", "address", "phone", "described"];
const PROSE_ROLES: readonly Role[] = ["none", "query"];

/** Errors that are no fault of the arguments. They are tested without their variable parts, so a number is a status. */
const OUTAGE = new RegExp(
  [
    /\btim(?:ed[ -]?out|e-?out)(?! must| should)|deadline exceeded|temporar|try again (?:later|in)/,
    /rate.?limit|too many requests|overloaded|service unavailable|bad gateway|internal server error|\b(?:401|429|5\d\d)\b/,
    /\bE(?:CONN|TIMEDOUT|AI_AGAIN)|connection ?(?:reset|refused|closed|error|lost)|network ?error/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** A choice, such as `in_progress` or `en-GB`. */
export const isWord = (value: unknown): value is string =>
  typeof value === "string" && isLabel(value) && /^\p{L}[\p{L}\p{M}\d_./-]*$/u.test(value);

/** A few words, such as a room's name. An id, a date, an address and a sentence are none. */
function isLabel(text: string): boolean {
  return text.length <= 40 && !/\d.*\d.*\d|@|:\/\/|\p{Cc}|(?:\s\S+){4}/u.test(text);
}

/** Whether a call's error quotes this value. */
export function quotes({ error = "" }: Observed, value: unknown): boolean {
  return typeof value === "string" && value.length > 2 && findToken(error, value.toLowerCase()) >= 0;
}

/** The calls from which something can be learned. */
export function observe(all: readonly JudgedConversation[], judge: Judge): Observed[] {
  const parameters = new Map<string, Parameter>();
  const roles = new Map<string, Role>();
  const firstSenders = new Map<string, KeptConversation>();
  const parameterAt = (path: string[]) =>
    getOrCreate(parameters, JSON.stringify(path), () => ({ path, name: path.join(".") }));

  function passedTo(tool: Tool, args: object, soFar: Conversation): Observed["passed"] {
    const passed: Observed["passed"] = new Map();
    const canVouch = soFar.hasPrompt && !soFar.whyOutOfSight();
    function visit(object: object, parent: string[], isListed: boolean): void {
      for (const [key, value] of Object.entries(object)) {
        if (passed.size >= MOST.parameters || key.length > MOST.keyLength || isCredential(key)) continue;
        const parameter = parameterAt([...parent, key]);
        const { path: keys, name } = parameter;
        const role = getOrCreate(roles, `${tool.name} ${name}`, () =>
          inferredRole(tool, { keys, schemas: [] }),
        );
        const [isId, isProse] = [ID_ROLES.includes(role), PROSE_ROLES.includes(role)];
        const items = [value].flat(MOST.depth).filter((item) => item !== null);
        const own = getOrCreate(passed, parameter, (): Passed => {
          const type = isListed ? undefined : typeOf(value);
          return { items: [], type, labels: [], isUnheard: false, isId };
        });
        const mayRefer = canVouch && !isProse && overrideAt(tool, keys) === undefined;
        for (const item of items.slice(0, MOST.items - own.items.length)) {
          own.items.push(item);
          if (typeof item === "boolean") own.labels.push(item);
          if (isJsonObject(item) && keys.length < MOST.depth)
            visit(item, keys, isListed || Array.isArray(value));
          if (typeof item !== "string") continue;
          if (!isId && (isProse ? item === "" || isWord(item) : isLabel(item))) own.labels.push(item);
          if (mayRefer && item.trim() !== "" && item.length <= MOST.valueLength)
            own.isUnheard ||= !KnownValues.in(soFar).sightingOf({
              value: item,
              kind: "name",
              parameter: key,
            });
        }
      }
    }
    visit(args, [], false);
    return passed;
  }

  return all.flatMap(({ conversation, calls }) => {
    const opening = judge.basisOf(conversation);
    const soFar = opening.conversationOf([]);
    if (conversation.outOfSight) soFar.loseSight(conversation.outOfSight);
    return calls.flatMap(({ verdict, result, answer = "", problem, reply }): Observed[] => {
      for (const message of conversation.messages.slice(soFar.messages.length, reply)) soFar.add(message);
      if (!verdict.ok || result === "none" || (problem && OUTAGE.test(readProblem(problem).kind))) return [];
      const { name, arguments: args } = verdict.call;
      const offered = conversation.messages[reply]?.tools;
      const { tools } = (offered ? judge.basisOf(conversation, offered) : opening).config;
      const tool = tools.find((each) => each.name === name) ?? { name };
      const latest = soFar.calls.findLast(
        (each) => each.ok || (each.name === name && each.answer && isSame(each.args, args)),
      );
      const error = result === "error" ? answer.slice(0, MOST.errorLength).toLowerCase() : undefined;
      const passed = passedTo(tool, args, soFar);
      if (passed.size > MOST_IN_COPIES) {
        const key = canonicalJson([name, args, result]);
        if (getOrCreate(firstSenders, key, () => conversation) !== conversation) return [];
      }
      const isEmpty = Object.keys(args).length === 0;
      return [{ conversation, tool, passed, error, isRepeat: latest?.ok === false, isEmpty }];
    });
  });
}

function typeOf(value: unknown): CelType {
  if (value === null) return "null_type";
  if (Array.isArray(value)) return "list";
  if (isJsonObject(value)) return "map";
  return typeof value === "string" ? "string" : typeof value === "boolean" ? "bool" : "double";
}
