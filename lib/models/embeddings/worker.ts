// Runs MiniLM on a thread of its own.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";

export type ModelPaths = Record<"weights" | "vocabulary" | "runtime" | "binary" | "tokenizer", string>;

/** As sentence-transformers sets it for this model. */
const MOST_TOKENS = 256;

const paths: ModelPaths = workerData;
const onnx = await import(pathToFileURL(paths.runtime).href);
const { Tokenizer } = await import(pathToFileURL(paths.tokenizer).href);
Object.assign(onnx.env.wasm, { numThreads: 1, wasmBinary: await readFile(paths.binary) });
const session = await onnx.InferenceSession.create(await readFile(paths.weights));
const tokenizer = new Tokenizer(JSON.parse(await readFile(paths.vocabulary, "utf8")), {});

/** One text at a time: the model is quantized as it runs, so in a batch a vector would depend on its neighbours. */
async function embed(text: string): Promise<number[]> {
  const all: number[] = tokenizer.encode(text).ids;
  // The last token marks the end.
  const ids = all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all;
  const tensorOf = (values: number[]) =>
    new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const { last_hidden_state: states } = await session.run({
    input_ids: tensorOf(ids),
    attention_mask: tensorOf(ids.map(() => 1)),
    token_type_ids: tensorOf(ids.map(() => 0)),
  });
  // The mean of the tokens' states, at length 1.
  const width: number = states.dims[2];
  const total = Array.from({ length: width }, (_, place) =>
    ids.reduce((sum, _id, token) => sum + states.data[token * width + place], 0),
  );
  const length = Math.hypot(...total);
  return total.map((value) => value / length);
}

parentPort?.on("message", async (text: string) => parentPort?.postMessage(await embed(text)));
