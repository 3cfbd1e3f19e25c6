import { type Failure, failure } from "./failure.ts";
import { lineFinder } from "./syntax/lines.ts";

const MISTAKES: [sign: RegExp, advice: string][] = [
  [
    /^https?:\/\/\S+$/,
    "This is an address, and Toolgate fetches none. Download the file and choose it, or connect the address under MCP if it is an MCP server's.",
  ],
  [
    /^(?:@[\w.]*tool\b|(?:async )?def \w+\()|\bz\.object\(/m,
    "This is source code, which Toolgate does not run. Print the tool definitions that it sends to the model as JSON, and paste those.",
  ],
];

/** Recognises a URL or source code given in place of tool definitions, and says what to bring instead. */
export function explainWrongInput(text: string): Failure | undefined {
  const trimmed = text.trim();
  for (const [sign, advice] of MISTAKES) {
    const at = trimmed.search(sign);
    if (at >= 0) return failure(advice, lineFinder(text)(at + text.length - text.trimStart().length));
  }
  return undefined;
}
