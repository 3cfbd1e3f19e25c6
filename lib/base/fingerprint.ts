/** If the first text is very long, V8 compiles the loop before it has seen the rest, and then drops that code at every call. */
const BLOCK = 512;

/**
 * A 53-bit hash of text, which tells a repeat from something new. Passing one as `earlier` chains them. It is quick,
 * and no defence against a forger.
 */
export function fingerprint(text: string, earlier = 0): number {
  let hash = earlier;
  let from = 0;
  for (; from + BLOCK < text.length; from += BLOCK) hash = hashOf(text, from, from + BLOCK, hash);
  return hashOf(text, from, text.length, hash);
}

function hashOf(text: string, from: number, to: number, earlier: number): number {
  let low = 0x9e3779b9 ^ earlier;
  let high = 0x85ebca6b ^ (earlier / 2 ** 32);
  const last = to - 1;
  for (let at = from; at <= last; at += 2) {
    const code = text.charCodeAt(at) | (at < last ? text.charCodeAt(at + 1) << 16 : 0);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = Math.imul(high ^ code, 0x5f356495);
    low ^= high >>> 15;
    high ^= low >>> 13;
  }
  low = stir(low + to) ^ high;
  high = stir(high) ^ stir(low);
  return (high >>> 11) * 2 ** 32 + (stir(low) >>> 0);
}

function stir(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Counts fingerprints in 24 to 48 bytes each, outside the heap, where a `Map` of millions would fill it. */
export class FingerprintCounts {
  private keys = new Float64Array(1024);
  private counts = new Uint32Array(1024);
  private size = 0;

  get(key: number): number {
    return this.counts[this.slotOf(key)] as number;
  }

  /** Gives the count before this one. */
  add(key: number, count = 1): number {
    const slot = this.slotOf(key);
    const before = this.counts[slot] as number;
    this.keys[slot] = key;
    this.counts[slot] = before + count;
    if (before === 0 && ++this.size * 2 > this.keys.length) this.grow();
    return before;
  }

  private slotOf(key: number): number {
    const mask = this.keys.length - 1;
    let slot = key & mask;
    while (this.counts[slot] !== 0 && this.keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const { keys, counts } = this;
    this.keys = new Float64Array(keys.length * 2);
    this.counts = new Uint32Array(keys.length * 2);
    this.size = 0;
    for (const [slot, count] of counts.entries()) if (count > 0) this.add(keys[slot] as number, count);
  }
}
