import { parseJson } from "../base/json/value.ts";
import { isCredential } from "../base/secret-names.ts";
import { closingQuote, valueEnd } from "./parts.ts";

// Some clients put a key in a request's body: as `api_key`, in `extra_headers`, or in a hosted tool's settings.

const BLANK = "[key]";

/** The conversation, in any dialect. It is recorded as it is. */
const MESSAGES = new Set(["messages", "input", "contents", "system", "instructions"]);
const TOOL_LISTS = new Set(["tools", "functions"]);
const SCHEMA_KEYS = new Set(["parameters", "input_schema"]);
/** Every tool has these, and testing a name is slow. */
const USUAL_KEYS = new Set([...SCHEMA_KEYS, "type", "function", "name", "description", "strict"]);
/** A shorter value may be an ordinary word, which would be blanked in unrelated text. */
const SHORTEST_ECHO = 8;

/** An open object or list, with the key of its current member. All that is inside a credential is secret. */
type Level = { key: string; isSecret: boolean; hasSecretKey?: boolean };

/**
 * A request's JSON with `[key]` in place of each credential, at any depth outside its messages and schemas. No other
 * character changes. `secrets` are the values that an upstream's error might repeat.
 */
export function withoutCredentials(json: string): { text: string; secrets: string[] } {
  const secrets = new Set<string>();
  const levels: Level[] = [];
  const tokens = /["[\]{}]|-?\d[\d.eE+-]*/g;
  const colon = /\s*:/y;
  let [text, copied] = ["", 0];

  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const { 0: token, index: start } = match;
    const level = levels.at(-1);
    const isSecret = level?.isSecret === true || level?.hasSecretKey === true;
    if (token === "]" || token === "}") levels.pop();
    else if (token === "[" || token === "{") {
      const end = keptEnd(json, start, levels);
      if (end) tokens.lastIndex = end;
      else levels.push({ key: "", isSecret });
    } else {
      const end = token === '"' ? closingQuote(json, start) + 1 : tokens.lastIndex;
      tokens.lastIndex = colon.lastIndex = end;
      const value = token === '"' ? unquoted(json.slice(start, end)) : token;
      if (level && colon.test(json)) {
        level.key = value;
        level.hasSecretKey = !USUAL_KEYS.has(value) && isCredential(value);
      } else if (!(levels.length === 1 && MESSAGES.has(level?.key ?? ""))) {
        // Of numbers, only a long one can be a secret: `max_token: 5` is a setting.
        const isBlanked = isSecret && value.length >= (token === '"' ? 1 : 6);
        const safe = isBlanked ? blanked(value, secrets) : withoutInner(value, secrets);
        if (safe === value) continue;
        text += json.slice(copied, start) + JSON.stringify(safe);
        copied = end;
      }
    }
  }
  return {
    text: text + json.slice(copied),
    secrets: [...secrets].filter(({ length }) => length >= SHORTEST_ECHO),
  };
}

/** The end of the object or list at `start`, if it is the messages or a schema, where `api_key` is only a name. */
function keptEnd(json: string, start: number, levels: readonly Level[]): number | undefined {
  const [first = "", parent, key = ""] = [levels[0]?.key, levels.at(-2)?.key, levels.at(-1)?.key];
  if (levels.length === 1) {
    const end = MESSAGES.has(first) ? valueEnd(json, start) : undefined;
    return end && !definesServer(json.slice(start, end)) ? end : undefined;
  }
  const isSchema = TOOL_LISTS.has(first)
    ? SCHEMA_KEYS.has(key) && levels.length <= 4
    : parent === "properties" && levels.some((level) => /schema|format|guided/i.test(level.key));
  return isSchema ? valueEnd(json, start) : undefined;
}

/** Messages may bring the definition of an MCP server, with its key. */
export const definesServer = (json: string): boolean => /"server_url"/.test(json);

const unquoted = (text: string): string =>
  text.includes("\\") ? String(parseJson(text)) : text.slice(1, -1);

function blanked(value: string, secrets: Set<string>): string {
  secrets.add(value.replace(/^(?:bearer|basic) +/i, ""));
  return BLANK;
}

/** Blanks what shows itself to be a credential under any name: `Bearer …`, an address's password or key, or JSON in a string. */
function withoutInner(value: string, secrets: Set<string>): string {
  if (/^bearer +\S{8,}$/i.test(value)) return blanked(value, secrets);
  if (/^\s*\{\s*"/.test(value)) {
    const inner = withoutCredentials(value);
    for (const secret of inner.secrets) secrets.add(secret);
    return inner.text;
  }
  if (!/^[a-z][\w+]{0,30}:\/\//i.test(value)) return value;
  return value
    .replace(/^([^/]+\/\/)([^/@\s]+)@/, (_, scheme, user) => `${scheme}${blanked(user, secrets)}@`)
    .replace(/([?&][\w.-]{1,100})=([^&#\s]+)/g, (pair, name, given) =>
      isCredential(name) ? `${name}=${blanked(given, secrets)}` : pair,
    );
}

/** An event's JSON, with these secrets blanked in its error messages. */
export function withoutEchoes(event: string, secrets: readonly string[]): string {
  const { type } = JSON.parse(event);
  if (!/^(?:model-|run-ended)/.test(type)) return event;
  return JSON.stringify(JSON.parse(event), (key, value) =>
    key === "message" && typeof value === "string"
      ? secrets.reduce((rest, secret) => rest.replaceAll(secret, BLANK), value)
      : value,
  );
}
