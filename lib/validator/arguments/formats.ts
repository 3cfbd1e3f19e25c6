import * as z from "zod";

type Format = { noun: string; example: string; accepts(text: string): boolean };

const TIME =
  /^(?:[01]\d|2[0-3]):[0-5]\d(?::(?:[0-5]\d|60)(?:[.,]\d+)?)?(?: ?(?:Z|UTC|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?))?$/i;
const ISO_DURATION = /^[+-]?P(?=T?\d)(?:\d+(?:[.,]\d+)?[YMWD]){0,4}(?:T(?:\d+(?:[.,]\d+)?[HMS]){1,3})?$/i;
/** Go's and Protobuf's `1h30m`, and Python's `2 days, 01:30:00`. */
const OTHER_DURATION =
  /^[+-]?(?:(?:\d+(?:\.\d+)?(?:[nuµm]?s|[mhdw])){1,8}|\d+ days?|(?:\d+ days?,? )?\d+:[0-5]\d:[0-5]\d(?:\.\d+)?)$/;

const isDate = (text: string): boolean => z.regexes.date.test(text);

function isDateTime(text: string): boolean {
  return (
    isDate(text.slice(0, 10)) &&
    (text.length === 10 || (/[T ]/i.test(text.charAt(10)) && TIME.test(text.slice(11))))
  );
}

const ipv6 = z.ipv6();

const url: Format = {
  noun: "a URL",
  example: "https://example.com/page",
  accepts: (text) =>
    /^[a-z][a-z\d+.-]*:\S.*$/i.test(text) &&
    (!/^https?:/i.test(text) || /^https?:\/*[^\s/?#]+(?:[/?#]|$)/i.test(text)),
};

const email: Format = {
  noun: "an email address",
  example: "name@example.com",
  accepts: (text) =>
    /^(?:"[^"]+"|[^\s@,;<>]+)@[^\s@,;<>.][^\s@,;<>]*$/.test(/^[^<>@]*<(.*)>$/.exec(text)?.[1] ?? text),
};

const hostname: Format = {
  noun: "a host name",
  example: "example.com",
  accepts: (text) => text.length <= 254 && /^(?:[\p{L}\p{M}\p{N}_-]{1,63}(?:\.|$))+$/u.test(text),
};

/**
 * The formats that are enforced. Each takes what common parsers take, which is more than its RFC does: Python
 * and JavaScript both read `2026-03-31 14:30` as a date and time.
 */
export const FORMATS = new Map<unknown, Format>(
  Object.entries({
    date: {
      noun: "a date",
      example: "2026-03-31",
      accepts: (text) =>
        isDateTime(text) && /^(?:.00:00(?::00(?:\.0+)?)?(?:[Z+-].*)?)?$/i.test(text.slice(10)),
    },
    "date-time": { noun: "a date and time", example: "2026-03-31T14:30:00Z", accepts: isDateTime },
    time: { noun: "a time", example: "14:30:00", accepts: (text) => TIME.test(text) },
    duration: {
      noun: "a duration",
      example: "PT1H30M",
      accepts: (text) => ISO_DURATION.test(text) || OTHER_DURATION.test(text),
    },
    uuid: {
      noun: "a UUID",
      example: "3f2b8c1e-9d4a-4e6f-8a7b-5c0d1e2f3a4b",
      accepts: (text) => /^[\da-f]{32}$/i.test(text.replace(/^urn:uuid:|^\{|\}$|-/gi, "")),
    },
    ipv4: { noun: "an IPv4 address", example: "192.0.2.1", accepts: (text) => z.regexes.ipv4.test(text) },
    ipv6: {
      noun: "an IPv6 address",
      example: "2001:db8::1",
      accepts: (text) => ipv6.safeParse(text.replace(/%[\w.-]+$/, "")).success,
    },
    email,
    "idn-email": email,
    hostname,
    "idn-hostname": hostname,
    uri: url,
    url,
    iri: url,
  } satisfies Record<string, Format>),
);
