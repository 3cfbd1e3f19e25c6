/** Compressed bytes are fed in slices, since each may grow a thousandfold. */
const SLICE = 16 * 1024;

/** Unpacks gzip. Where it is cut off or damaged, this gives all that came before, and calls `onDamage`. */
export async function* gunzip(
  bytes: AsyncIterable<Uint8Array>,
  onDamage: () => void,
): AsyncIterable<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const unpacked: Uint8Array[] = [];
  let isDamaged = false;
  const fail = () => {
    isDamaged = true;
  };
  // A stream that fails drops what it has queued, so nothing is left to wait there.
  const drained = (async () => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) unpacked.push(next.value);
  })().catch(fail);

  try {
    for await (const chunk of bytes) {
      for (let at = 0; at < chunk.length && !isDamaged; at += SLICE) {
        await writer.write(chunk.slice(at, at + SLICE)).catch(fail);
        yield* unpacked.splice(0);
      }
      if (isDamaged) break;
    }
    writer.close().catch(fail);
    await drained;
    yield* unpacked;
    if (isDamaged) onDamage();
  } finally {
    reader.cancel().catch(fail);
  }
}
