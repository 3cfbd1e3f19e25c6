const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/**
 * Nine letters and digits that depend only on `text`: a call id that every provider accepts. It is FNV-1a,
 * because `toolgate/ai-sdk` runs where there is no synchronous hash to import.
 */
export function digest(text: string): string {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME);
  return hash.toString(36).padStart(9, "0").slice(-9);
}
