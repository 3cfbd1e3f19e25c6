import { finished } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { ApiError } from "../errors.ts";

type FormFile = { chunks: Uint8Array[]; isWhole: boolean };

function refuse(): never {
  throw new ApiError("invalid-request", "The body is no whole multipart form with a file in it.");
}

/** The files of a multipart form. Its body is read no faster than they are, however many and small. */
export async function* filesIn(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
): AsyncIterable<AsyncIterable<Uint8Array>> {
  const parser = await Promise.resolve({ headers: { "content-type": contentType } })
    .then(Busboy)
    .catch(refuse);
  const ended = finished(parser).then(
    () => true,
    () => false,
  );
  const waiting: FormFile[] = [];
  parser.on("file", (_field, stream) => {
    const file: FormFile = { chunks: [], isWhole: false };
    waiting.push(file);
    stream.on("data", (chunk) => file.chunks.push(chunk));
    stream.on("end", () => Object.assign(file, { isWhole: true }));
    stream.on("error", (error) => parser.destroy(error));
  });

  const pieces = body[Symbol.asyncIterator]();
  /** Tells whether there was more to parse. */
  async function parseMore(): Promise<boolean> {
    if (parser.writableEnded) return false;
    const { value } = await pieces.next();
    const written = new Promise((resolve) =>
      value ? parser.write(value, () => resolve(true)) : parser.end(),
    );
    return (await Promise.race([written, ended])) ? true : refuse();
  }
  async function* bytesOf(file: FormFile): AsyncIterable<Uint8Array> {
    while (file.chunks.length > 0 || (!file.isWhole && (await parseMore()))) yield* file.chunks.splice(0);
  }

  for (let count = 0; ; count++) {
    while (waiting.length === 0 && (await parseMore()));
    const file = waiting.shift();
    if (!file) return count > 0 ? undefined : refuse();
    yield bytesOf(file);
    // A file that is no log is not read to its end.
    for await (const _ of bytesOf(file));
  }
}
