/** What the promise gives, or `undefined` if it takes longer than this. The work behind it goes on. */
export function withTimeout<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    // If it was this process that was busy, an answer that has arrived meanwhile still gets in first.
    const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
