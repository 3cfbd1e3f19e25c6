const PIECE =
  /(\[(?!\^)(?:\\.|[^\]\\])+\]|\\[dw\W]|[^\\[\]()|?*+{}^$])(?:\{(\d{1,2})(?:,\d*)?\}|([?*])|\+)?/gy;
const STAND_INS = new Map(Object.entries({ "\\d": "1", "\\w": "a", "0-9": "1", ".": "a" }));

/**
 * The shortest string for a pattern that is a plain run of characters and classes: `^ORD-\d+$` gives "ORD-1".
 * The pattern is only read and never run, since it comes from a catalog.
 */
export function sampleOf(pattern: string): string | undefined {
  const body = pattern.replace(/^\^|\$$/g, "");
  const pieces = [...body.matchAll(PIECE)];
  if (body.length > 200 || pieces.map(([whole]) => whole).join("") !== body) return undefined;
  return pieces
    .map(([, atom = "", times = 1, optional]) => characterOf(atom).repeat(optional ? 0 : Number(times)))
    .join("");
}

function characterOf(atom: string): string {
  const first = atom.startsWith("[") ? (/^\[(0-9|\\.|.)/.exec(atom)?.[1] ?? "") : atom;
  return (atom.startsWith("[.") ? undefined : STAND_INS.get(first)) ?? first.slice(-1);
}
