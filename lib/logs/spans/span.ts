import { getOrCreate } from "../../base/collections.ts";

/** Attributes under their dotted names, such as `gen_ai.request.model`. */
export type Attributes = ReadonlyMap<string, unknown>;

export type SpanEvent = { name: string; attributes: Attributes; body?: unknown };

/** A span, whatever its encoding. Log records are read as the events of the span in which they were written. */
export type Span = {
  /** Ids are in lower-case hexadecimal. One that is missing or not valid is empty. */
  trace: string;
  id: string;
  parent: string;
  name: string;
  /** Epoch milliseconds, with a fraction. */
  start: number;
  end: number;
  attributes: Attributes;
  events: SpanEvent[];
  /** The message of a status that is an error. It may be empty. */
  error: string | undefined;
  /** The tracer had more attributes or events than its limits allow. */
  hasDropped: boolean;
  /** It stands for log records, and the span itself is sent apart from them. */
  isLog: boolean;
};

export function idOf(value: unknown): string {
  const digits = typeof value === "string" ? value.toLowerCase().replace(/^0x/, "") : "";
  return /^[\da-f]{1,32}$/.test(digits) && /[^0]/.test(digits) ? digits : "";
}

/** The first of these attributes that holds text. */
export function textAt(attributes: Attributes, ...names: string[]): string | undefined {
  for (const name of names) {
    const value = attributes.get(name);
    if (typeof value === "string" && value !== "") return value;
  }
  return undefined;
}

/** The items of a list that is spelt `tools.0.name`, `tools.1.name`, each with its own attributes, such as `name`. */
export function itemsAt(attributes: Attributes, list: string): Attributes[] {
  const items = new Map<number, Map<string, unknown>>();
  const prefix = `${list}.`;
  for (const [name, value] of attributes) {
    const dot = name.startsWith(prefix) ? name.indexOf(".", prefix.length) : -1;
    const index = dot < 0 ? Number.NaN : Number(name.slice(prefix.length, dot));
    if (index >= 0) getOrCreate(items, index, () => new Map()).set(name.slice(dot + 1), value);
  }
  return [...items].sort(([first], [second]) => first - second).map(([, item]) => item);
}

/** A log record, which names its event in a field or, before version 1.5 of OTLP, in an attribute. */
export function logSpan(
  record: Pick<Span, "trace" | "id" | "attributes" | "hasDropped"> & {
    at: number;
    name: unknown;
    body: unknown;
  },
): Span {
  const { trace, id, attributes, hasDropped, at, body } = record;
  const name = (typeof record.name === "string" && record.name) || (textAt(attributes, "event.name") ?? "");
  const events = [{ name, attributes, body }];
  return {
    trace,
    id,
    parent: "",
    name,
    start: at,
    end: at,
    attributes,
    events,
    error: undefined,
    hasDropped,
    isLog: true,
  };
}
