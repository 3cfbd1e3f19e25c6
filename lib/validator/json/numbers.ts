const DECIMAL = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** The number that a text spells, when a double holds it without losing a digit. */
export function exactNumber(spelling: string): number | undefined {
  const written = normalize(spelling);
  const value = Number(spelling);
  return written !== undefined && written === normalize(String(value)) ? value : undefined;
}

/** One spelling for each decimal value: its significant digits, and where the point goes. */
function normalize(spelling: string): string | undefined {
  const match = spelling.length <= 400 ? DECIMAL.exec(spelling) : null;
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return "0";
  return `${sign}${digits.replace(/0+$/, "")}e${Number(exponent) + digits.length - fraction.length}`;
}
