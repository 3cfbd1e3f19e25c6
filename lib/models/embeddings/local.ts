import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { Queues } from "../../base/queues.ts";
import { firstCodePoints } from "../../base/text.ts";
import { Download } from "../downloads/download.ts";
import { EmbeddingError } from "./error.ts";
import {
  MINILM,
  RUNTIME,
  RUNTIME_BINARY,
  RUNTIME_MODULE,
  TOKENIZER,
  TOKENIZER_MODULE,
  VOCABULARY,
  WEIGHTS,
} from "./minilm.ts";
import type { ModelPaths } from "./worker.ts";

/** The model reads 256 tokens. This spares it splitting the rest of a long text. */
const TEXT_LENGTH = 4_000;
/** The thread stays for the next text this long, and then gives its memory back. */
const IDLE_MS = 15 * 60_000;

// The bin makes the embedder, so this is never a route's bundled copy, whose path would be the build's.
const HERE = fileURLToPath(import.meta.url);
const WORKER_FILE = join(HERE, "..", HERE.endsWith(".ts") ? "worker-from-source.mjs" : "worker.js");

/** MiniLM on a worker thread. The first text fetches the model and its runtime, unless the folder has them. */
export class LocalEmbedder {
  readonly download: Download;
  private readonly turns = new Queues();
  private worker: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(folder: string) {
    this.download = new Download(folder, [VOCABULARY, TOKENIZER, WEIGHTS, RUNTIME]);
  }

  /** Callers take turns, a text each, so a long list holds up no run. It rejects with an `EmbeddingError`. */
  readonly embed = async (texts: readonly string[]): Promise<number[][]> => {
    const vectors: number[][] = [];
    for (const text of texts) {
      if (this.isClosed) throw new EmbeddingError("The server is stopping.");
      // Outside the queue, so that all who wait share one try.
      if (!this.worker) await this.download.complete().catch(notFetched);
      vectors.push(await this.turns.add("", () => this.ask(firstCodePoints(text, TEXT_LENGTH))));
    }
    return vectors;
  };

  async close(): Promise<void> {
    this.isClosed = true;
    await this.download.cancel();
    await this.turns.add("", () => this.stop());
  }

  private async ask(text: string): Promise<number[]> {
    clearTimeout(this.idle);
    this.worker ??= new Worker(WORKER_FILE, { workerData: this.paths(), execArgv: [] });
    const { worker } = this;
    try {
      worker.ref();
      worker.postMessage(text);
      const [vector] = await once(worker, "message");
      worker.unref();
      this.idle = setTimeout(() => this.turns.add("", () => this.stop()), IDLE_MS).unref();
      return vector;
    } catch (error) {
      await this.stop();
      throw new EmbeddingError(
        `${MINILM} could not be run: ${error instanceof Error ? error.message : error}`,
      );
    }
  }

  private async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }

  private paths(): ModelPaths {
    const pathOf = this.download.pathOf.bind(this.download);
    return {
      weights: pathOf(WEIGHTS),
      vocabulary: pathOf(VOCABULARY),
      runtime: join(pathOf(RUNTIME), RUNTIME_MODULE),
      binary: join(pathOf(RUNTIME), RUNTIME_BINARY),
      tokenizer: join(pathOf(TOKENIZER), TOKENIZER_MODULE),
    };
  }
}

function notFetched({ message }: Error): never {
  throw new EmbeddingError(`${MINILM} could not be fetched. ${message}`);
}
