import type { Pinned } from "./file.ts";
import type { DownloadSource } from "./request.ts";

/** A file of a model's repository on Hugging Face. */
export type HubFile = Pinned & { repository: string; path: string };

/** One version of an npm package. `bytes` and `sha256` are its tarball's. */
type Tarball = Pinned & { name: string; version: string };

export type NpmPackage = Tarball & {
  /** The SHA-256 of each file that is needed, by its path in the package. No other is unpacked. */
  files: Record<string, string>;
};

/** A package that others import, which is unpacked whole into its place in a `node_modules`. */
export type Dependency = Tarball & { folder: string };

/** Follows the variables of Hugging Face's own clients. */
export function onHub(path: string, wanted: string): DownloadSource {
  const { HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE = "" } = process.env;
  if (/^(?:1|on|yes|true)$/i.test(HF_HUB_OFFLINE))
    throw new Error(`${wanted} is missing or damaged, and HF_HUB_OFFLINE forbids fetching it.`);
  const token = HF_TOKEN?.trim();
  return sourceAt(HF_ENDPOINT?.trim() || "https://huggingface.co", path, {
    authorization: token && `Bearer ${token}`,
    advice: "To use a mirror, set HF_ENDPOINT in the server's environment.",
  });
}

/** Not every mirror serves commits by their id. The checksum is what pins the file. */
export function hubSource({ repository, path }: HubFile): DownloadSource {
  return onHub(`${repository}/resolve/main/${path}`, `${repository}/${path}`);
}

/** Follows npm's settings for the registry, a scope's registry and their credentials, in `.npmrc` or the environment. */
export async function npmSource({ name, version }: Tarball): Promise<DownloadSource> {
  const { default: registryOf } = await import("registry-auth-token/registry-url.js");
  const { default: credentialsOf } = await import("registry-auth-token");
  const registry = registryOf(name.split("/")[0] ?? "");
  const credentials = URL.canParse(registry) ? credentialsOf(registry, { recursive: true }) : undefined;
  return sourceAt(registry, `${name}/-/${name.split("/").at(-1)}-${version}.tgz`, {
    authorization: credentials && `${credentials.type} ${credentials.token}`,
    advice: "npm's `registry` setting names the registry or a mirror.",
  });
}

function sourceAt(
  base: string,
  path: string,
  { authorization, advice }: Omit<DownloadSource, "url">,
): DownloadSource {
  const address = `${base.replace(/\/+$/, "")}/${path}`;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Error(`${advice} It must be an http or https address.`);
  if (/[^\x20-\x7e]/.test(authorization ?? ""))
    throw new Error(`${advice} Its token holds a character that no token has.`);
  const url = new URL(address);
  // `fetch` takes no user or password in an address.
  const login =
    url.username &&
    `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64")}`;
  url.username = url.password = "";
  return { url, authorization: login || authorization, advice };
}
