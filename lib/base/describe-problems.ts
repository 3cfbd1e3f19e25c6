import type { ZodError } from "zod";

const MOST_SHOWN = 5;

/** A Zod error as one line: each problem after the place where it is, such as `tools[2].name`. */
export function describeProblems(error: ZodError): string {
  const problems = error.issues.slice(0, MOST_SHOWN).map(({ path, message }) => {
    const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
    return place ? `${place.replace(/^\./, "")}: ${message}` : message;
  });
  if (error.issues.length > MOST_SHOWN) problems.push(`and ${error.issues.length - MOST_SHOWN} more`);
  return problems.join("; ");
}
