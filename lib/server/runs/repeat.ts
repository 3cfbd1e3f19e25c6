/** Does the work at intervals, never twice at once. The function returned stops that, once the work is done. */
export function repeat(work: () => Promise<void>, intervalMs: number): () => Promise<void> {
  let underWay: Promise<void> | undefined;
  const timer = setInterval(() => {
    underWay ??= work().finally(() => {
      underWay = undefined;
    });
  }, intervalMs).unref();
  return async () => {
    clearInterval(timer);
    await underWay;
  };
}
