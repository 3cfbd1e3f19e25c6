/** Sends a worker its one task, and ends the worker once it has answered or the task is aborted. */
export function askWorker<Answer>(
  worker: Worker,
  task: unknown,
  signal: AbortSignal,
  failure: string,
): Promise<Answer> {
  return new Promise<Answer>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error(failure));
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage(task);
  }).finally(() => worker.terminate());
}
