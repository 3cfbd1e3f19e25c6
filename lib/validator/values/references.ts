import { childPointer, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { Shape } from "../arguments/shape.ts";
import type { Tool } from "../schema.ts";
import { type ArgumentPlace, nounsOf, overrideAt, type Role, roleOf } from "./parameters.ts";
import { ADDRESSES, isAddress, isDate, UUID } from "./tokens.ts";

/** A value in a call that names something which must exist already. */
export type Reference = {
  /** A JSON Pointer into the arguments. */
  path: string;
  /** The parameter's own name. */
  parameter: string;
  /** One item, where the argument lists several. */
  value: string;
  /** `name` is any text in a parameter that the user has marked, such as a room's name or a file's path. */
  kind: "id" | "address" | "phone" | "name";
  /** What the schema says of the parameter. */
  description?: string;
  /** It stands where only an email address will do, and is none, such as a name or a customer's id. */
  isMisplaced?: boolean;
};

/** Anything longer is prose or data, whatever its parameter is called. */
const LONGEST_VALUE = 2_000;

/** Words with which an API stands for "the caller" or "the usual one", and Gmail's built-in labels. */
const KEYWORDS =
  /^(?:@?me|my|self|primary|default|current|latest|root|all|any|none|null|n\/a|\*|-|-1|0|head(?:[~^]\d*)?|inbox|sent|draft|spam|trash|unread|starred|important)$/i;
/** A plain word is otherwise taken for a keyword or a name that anyone knows, such as `bitcoin`. */
const PLACEHOLDER_WORDS =
  /^(?:placeholder|unknown|example|sample|dummy|string|value|id|tbd|todo|x{3,}|abc[a-z]*|foo)$/i;
const PLAIN_WORD = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}{1,5})$/u;
const PLACEHOLDER = /^[<[{].*[>\]}]$|placeholder|\w_(?:email|address|id)\b|\b(?:email|id)_\w/i;
const RECIPIENT = /^(?:recipient|attendee|cc|bcc|to)$/;
/** An account on a host, which only looks like an address. */
const LOGIN = /^(?:root|git|ubuntu|ec2-user)@/;
const IBAN = /^[A-Z]{2}\d\d(?: ?[A-Z\d]{4}) ?(?=(?:\D*\d){7})[A-Z\d ]{7,34}$/;

/** Past this many, the parameters of an object are worked out anew for each call: a model can invent any number. */
const MOST_KEPT = 100;

/** A place in a tool's arguments, with what its schemas say. Those inside it are worked out as calls reach them. */
class Site {
  readonly description: string;
  /** The values that the schema itself gives. */
  readonly fixed: ReadonlySet<string>;
  /** The user has said that it holds a reference, so a plain word is one too. */
  readonly isMarked: boolean;
  private readonly members = new Map<string, Site>();
  private items: Site | undefined;
  private knownRole: Role | undefined;

  constructor(
    private readonly tool: Tool,
    private readonly shape: Shape | undefined,
    readonly place: ArgumentPlace,
  ) {
    const { schemas } = place;
    this.description = schemas.flatMap((schema) => schema.description ?? []).join(" ");
    this.isMarked = overrideAt(tool, place.keys) === true;
    const given = schemas.flatMap((schema) => [schema.enum, schema.const, schema.default].flat());
    this.fixed = new Set(given.flatMap((each) => (each == null || isJsonObject(each) ? [] : String(each))));
  }

  get role(): Role {
    this.knownRole ??= roleOf(this.tool, this.place);
    return this.knownRole;
  }

  item(): Site {
    if (!this.items) {
      const shape = this.shape?.item();
      const { keys, schemas } = this.place;
      this.items = new Site(this.tool, shape, { keys, schemas: [...schemas, ...(shape?.schemas ?? [])] });
    }
    return this.items;
  }

  member(key: string): Site {
    const known = this.members.get(key);
    if (known) return known;
    const shape = this.shape?.declared.has(key) ? this.shape.child(key) : undefined;
    const site = new Site(this.tool, shape, {
      keys: [...this.place.keys, key],
      schemas: shape?.schemas ?? [],
    });
    if (this.place.keys.length < 2 && key.length < MOST_KEPT && this.members.size < MOST_KEPT)
      this.members.set(key, site);
    return site;
  }
}

/** Finds the references in a tool's arguments. */
export function createReferenceFinder(tool: Tool): (args: JsonObject) => Reference[] {
  const root = new Site(tool, Shape.of(tool.parameters), { keys: [], schemas: [] });
  return (args) => {
    const found: Reference[] = [];
    function visit(value: unknown, path: string, site: Site): void {
      const { description, place } = site;
      if (Array.isArray(value)) {
        for (const [index, item] of value.entries()) visit(item, `${path}/${index}`, site.item());
      } else if (isJsonObject(value)) {
        for (const key of Object.keys(value)) {
          if (key === "id" && isLabelled(value, path) && !tool.references?.[[...place.keys, key].join(".")])
            continue;
          visit(value[key], childPointer(path, key), site.member(key));
        }
      } else if (value != null && typeof value !== "boolean" && !site.fixed.has(String(value))) {
        const parameter = place.keys.at(-1) ?? "";
        for (const item of itemsIn(String(value).trim(), site, parameter)) {
          if (!isGivenMeaning(item.value, description)) found.push({ path, parameter, ...item, description });
        }
      }
    }
    visit(args, "", root);
    return found;
  };
}

/** In a list of things that the call describes, such as a plan's steps, `id` is a label of the model's own. */
function isLabelled(object: JsonObject, path: string): boolean {
  return (
    /\/\d+$/.test(path) &&
    ["title", "content", "label", "text", "description", "question", "prompt"].some((key) => key in object)
  );
}

function itemsIn(
  text: string,
  { role, isMarked, description }: Site,
  parameter: string,
): Pick<Reference, "value" | "kind" | "isMisplaced">[] {
  if (role === "none" || text === "" || text.length > LONGEST_VALUE || KEYWORDS.test(text)) return [];
  if (role !== "address" && role !== "named" && LOGIN.test(text)) return [];
  const addresses = text.includes("@") ? (text.match(ADDRESSES) ?? []).filter(isAddress) : [];
  // "Kofi <kofi@atlas.com>, nia@atlas.com" is a list of addresses, and a sentence that mentions one is not.
  const isList = () =>
    !/[\p{L}\p{N}]/u.test(text.replace(/[^,;<>]{0,100}<(?=[^<>]*@)/g, "").replace(ADDRESSES, ""));
  const isAddressed = () => (role === "address" || isRecipient(parameter)) && !text.includes("\n");
  if (addresses.length > 0 && (role === "query" || isList() || isAddressed()))
    return addresses.map((value) => ({ value, kind: "address" }));
  if (UUID.test(text) || IBAN.test(text)) return [{ value: text, kind: "id" }];
  if ((role === "phone" && /^\+?[\d\s().-]{7,}$/.test(text)) || /^\+\d{8,15}$/.test(text))
    return [{ value: text, kind: "phone" }];

  const counts = (item: string) => (isMarked ? !KEYWORDS.test(item) : mayBeId(item));
  switch (role) {
    case "named":
      return [{ value: text, kind: "name" }];
    case "id": {
      const items = /^[^\s,;]+(?:[,;] ?[^\s,;]+)+$/.test(text) ? text.split(/[,;] ?/) : [text];
      return items.filter(counts).map((value) => ({ value, kind: "id" }));
    }
    case "address":
      if (isMisplacedRecipient(text, parameter, description))
        return [{ value: text, kind: "address", isMisplaced: true }];
      // A parameter named `email` may also hold a whole message.
      return text.length <= 80 && !/\s.*\s.*\s/.test(text) && counts(text)
        ? [{ value: text, kind: "address" }]
        : [];
    case "sha":
      return /^[\da-f]{6,64}$/i.test(text) || PLACEHOLDER.test(text) ? [{ value: text, kind: "id" }] : [];
    case "described":
      return /^[\w=+-]*\d[\w=+-]*$/.test(text) && mayBeId(text) ? [{ value: text, kind: "id" }] : [];
    case "record":
      // `ORD-1042` and `C024BE91L`, but not a year, a position or a name such as `web-2024`.
      return /^#?[A-Z\d][A-Z\d_-]{4,}$/.test(text) && /(?:\d\D*){3}/.test(text) && mayBeId(text)
        ? [{ value: text, kind: "id" }]
        : [];
    default:
      return isRecipient(parameter) && PLACEHOLDER.test(text) ? [{ value: text, kind: "address" }] : [];
  }
}

function isRecipient(parameter: string): boolean {
  return RECIPIENT.test(nounsOf(parameter).at(-1) ?? "");
}

/** `to_email` is a recipient, and `send_to_email` may be a switch. "An address or a name" leaves the choice open. */
function isMisplacedRecipient(text: string, parameter: string, description: string): boolean {
  const isForMail = isRecipient(parameter) || RECIPIENT.test(nounsOf(parameter)[0] ?? "");
  // A template's variable, such as `{{user.email}}`, becomes an address later.
  return isForMail && !/[@{$]/.test(text) && !/\bor\b/i.test(description);
}

function mayBeId(text: string): boolean {
  return !KEYWORDS.test(text) && !isDate(text) && (!PLAIN_WORD.test(text) || PLACEHOLDER_WORDS.test(text));
}

const EXAMPLE_CUE = /\b(?:e\.?g\b|examples?\b|for instance|such as|like\b|format|as in\b)/i;
const DEFINES =
  /^['"`]?\s*(?:=|->|→|(?:represents?|corresponds?|means|stands|indicates?|denotes?|refers?)\b)/i;
const MAY_DEFINE = /^['"`]?\s*(?:[:(–-]\s*|(?:for|to|is) )['"]?\p{L}/iu;

/** Whether a description explains a code, as in "1 for cleaning, 2 for ironing". An example explains nothing. */
function isGivenMeaning(value: string, description: string): boolean {
  for (let at = description.indexOf(value); at >= 0; at = description.indexOf(value, at + 1)) {
    const [before, after] = [description.slice(0, at), description.slice(at + value.length)];
    if (/[\w-]$/.test(before) || /^(?:\w|-\w)/.test(after)) continue;
    const isCode = value.length <= 4 && MAY_DEFINE.test(after);
    if (
      isCode ||
      DEFINES.test(after) ||
      /default(?:s to| is|:) ['"`]?$/i.test(before) ||
      !EXAMPLE_CUE.test(before)
    )
      return true;
  }
  return false;
}
