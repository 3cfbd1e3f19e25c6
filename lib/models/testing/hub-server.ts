import { createHash } from "node:crypto";
import { listen } from "./loopback.ts";

/**
 * A mirror of the hub on loopback, with `files` by `owner/repository/path`. While `hub.holdAt` is set, a download
 * stalls at that byte.
 */
export async function startHub(files: Record<string, Buffer>) {
  const pins = Object.entries(files).map(([id, bytes]) => {
    return { id, lfs: { oid: createHash("sha256").update(bytes).digest("hex"), size: bytes.length } };
  });
  const server = await listen(({ url, headers: { range } }, response) => {
    hub.requests.push(range ? `${url} ${range}` : url);
    const repository = /^\/api\/models\/(.+)\/tree\/main/.exec(url)?.[1];
    const listing = pins.flatMap(({ id, lfs }) =>
      id.startsWith(`${repository}/`) ? { type: "file", path: id.slice(repository.length + 1), lfs } : [],
    );
    if (listing.length > 0)
      return response.end(JSON.stringify([{ type: "file", path: "README.md" }, ...listing]));
    const bytes = files[url.slice(1).replace("/resolve/main/", "/")];
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(range ? 206 : 200).write(bytes.subarray(Number(/\d+/.exec(range ?? "0")), hub.holdAt));
    if (hub.holdAt === undefined) response.end();
  });
  const hub = { ...server, requests: [] as string[], holdAt: undefined as number | undefined };
  return hub;
}
