import * as z from "zod";
import { clip } from "../../base/text.ts";
import { explained, failureAt, request } from "../downloads/request.ts";
import { type HubFile, onHub } from "../downloads/sources.ts";

/** It calls tools well for its size, and its licence is Apache 2.0. */
export const DEFAULT_MODEL = "Qwen/Qwen3-1.7B-GGUF";

const SEGMENT = String.raw`\w[\w.+-]*`;
const GGUF_PATH = String.raw`(?:${SEGMENT}/)*${SEGMENT}\.gguf`;
const NAME = new RegExp(
  String.raw`^(?:(?:https?://)?(?:huggingface|hf)\.co/)?(${SEGMENT}/${SEGMENT})(?:/(?:(?:blob|resolve)/main/)?(${GGUF_PATH})|:(\w+)|(?:/tree/main)?/?)(?:\?.*)?$`,
  "i",
);
/** In order, what is taken from a repository when no file is named. */
const QUANTISATIONS = ["Q4_K_M", "Q4_0", "Q8_0"];
const TIMEOUT_MS = 20_000;

const listingSchema = z.array(
  z.object({
    path: z.string(),
    lfs: z.object({ oid: z.string().regex(/^[\da-f]{64}$/), size: z.int().min(1) }).nullish(),
  }),
);

/** Reads `owner/repository`, with `:Q4_K_M` or `/file.gguf` after it or not, or the address of either on the hub. */
export function readName(name: string): { repository: string; path?: string; quantisation?: string } {
  const [, repository, path, quantisation] = NAME.exec(name.trim()) ?? [];
  if (repository) return { repository, path, quantisation };
  throw new Error(
    `'${clip(name, 100)}' does not name a model on the hub. Write owner/repository, or owner/repository/file.gguf.`,
  );
}

/** The file that a name means, with the size and the checksum that the hub has for it. */
export async function findOnHub(name: string): Promise<HubFile> {
  const { repository, path, quantisation } = readName(name);
  const files = await listGguf(repository);
  const whole = files.filter((file) => !/-\d{5}-of-\d{5}\.gguf$|mmproj/i.test(file.path));
  const ending = (tag: string) =>
    whole.find((file) => new RegExp(`[-._]${tag}\\.gguf$`, "i").test(file.path));
  let found: HubFile | undefined;
  if (path) found = whole.find((file) => file.path === path);
  else if (quantisation) found = ending(quantisation);
  else found = whole.length === 1 ? whole[0] : QUANTISATIONS.map(ending).find(Boolean);
  if (found) return found;
  if (files.length === 0)
    throw new Error(`${repository} has no GGUF file. Look for a repository named …-GGUF.`);
  if (whole.length === 0)
    throw new Error(`${repository} has no model in a single file, which Toolgate needs.`);
  throw new Error(
    `Name one of the files of ${repository}: ${clip(whole.map((file) => file.path).join(", "), 600)}`,
  );
}

async function listGguf(repository: string): Promise<HubFile[]> {
  const hub = onHub(`api/models/${repository}/tree/main?recursive=true`, repository);
  const source = {
    ...hub,
    advice: `The hub may have no such model, or may not let this server have it. A gated one needs HF_TOKEN. ${hub.advice}`,
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = await request(source, signal)
    .then((response) => response.json())
    .catch((error) => {
      if (signal.aborted) throw failureAt(hub, `did not answer in ${TIMEOUT_MS / 1000} s`);
      if (!(error instanceof SyntaxError)) throw explained(hub, error);
    });
  const { data } = listingSchema.safeParse(answer);
  if (!data) throw failureAt(hub, "did not answer with a list of files");
  const isGguf = new RegExp(`^${GGUF_PATH}$`, "i");
  return data.flatMap(({ path, lfs }) =>
    lfs && isGguf.test(path) ? { repository, path, bytes: lfs.size, sha256: lfs.oid } : [],
  );
}
