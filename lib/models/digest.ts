import { createHash } from "node:crypto";

/** Nine letters and digits that depend only on `text`: a call id that every provider accepts. */
export function digest(text: string): string {
  const hash = createHash("sha256").update(text).digest();
  return hash.readBigUInt64BE().toString(36).padStart(9, "0").slice(-9);
}
