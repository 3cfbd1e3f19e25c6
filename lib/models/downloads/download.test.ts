import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { create } from "tar";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../testing/loopback.ts";
import { Download } from "./download.ts";
import type { NpmPackage } from "./sources.ts";

const sha256 = (content) => createHash("sha256").update(content).digest("hex");
const pin = (content) => ({ bytes: content.length, sha256: sha256(content) });

const WEIGHTS = randomBytes(200_000);
const CODE = "export const answer = 42;";
const HUB_PATH = "/acme/tiny/resolve/main/onnx/model.onnx";
const NPM_PATH = "/npm/@acme/runtime/-/runtime-1.2.3.tgz";
const model = { repository: "acme/tiny", path: "onnx/model.onnx", ...pin(WEIGHTS) };

let root: string, folder: string, tarball: Buffer, runtime: NpmPackage, answerModel: RequestListener;
let mirror: Awaited<ReturnType<typeof listen>>;
let requests = [];

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function sendModel({ headers: { range } }, response) {
  const from = Number(/\d+/.exec(range ?? "0"));
  response.writeHead(range ? 206 : 200).end(WEIGHTS.subarray(from));
}
const sendHalf = (_, response) => response.write(WEIGHTS.subarray(0, 100_000));

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), "toolgate-download-"));
  folder = join(root, "models");
  put(join(root, "package/dist/index.mjs"), CODE);
  put(join(root, "package/package.json"), '{"scripts":{"install":"node-gyp rebuild"}}');
  tarball = await create({ cwd: root, gzip: true }, ["package"]).concat();
  runtime = {
    name: "@acme/runtime",
    version: "1.2.3",
    ...pin(tarball),
    files: { "dist/index.mjs": sha256(CODE) },
  };

  requests = [];
  answerModel = sendModel;
  mirror = await listen((request, response) => {
    const { range, authorization } = request.headers;
    requests.push({ url: request.url, range, authorization });
    if (request.url === HUB_PATH) answerModel(request, response);
    else if (request.url === NPM_PATH) response.end(tarball);
    else response.writeHead(404).end();
  });
  // None of this machine's own settings count.
  for (const name of Object.keys(process.env))
    if (/^(?:HF_|npm_config_)|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  put(join(root, "npmrc"), "");
  vi.stubEnv("npm_config_userconfig", join(root, "npmrc"));
  vi.stubEnv("npm_config_registry", `${mirror.origin}/npm`);
  vi.stubEnv("HF_ENDPOINT", `${mirror.origin}/`);
});

afterEach(async () => {
  await mirror.close();
  rmSync(root, { recursive: true });
  vi.unstubAllEnvs();
});

const halfway = (download) =>
  vi.waitUntil(async () => (await download.state()).receivedBytes === 100_000, 10_000);

test("fetches only when asked, once for all callers and later starts, and unpacks only what is needed", async () => {
  const download = new Download(folder, [model, runtime]);
  const bytes = WEIGHTS.length + tarball.length;
  expect(await download.state()).toEqual({ status: "absent", bytes, receivedBytes: 0 });
  expect(requests).toEqual([]);

  await Promise.all([download.complete(), download.complete()]);
  const restarted = new Download(folder, [model, runtime]);
  expect(await restarted.state()).toEqual({ status: "ready", bytes, receivedBytes: bytes });
  await restarted.complete();

  expect(requests.map(({ url }) => url)).toEqual([HUB_PATH, NPM_PATH]);
  expect(sha256(readFileSync(download.pathOf(model)))).toBe(model.sha256);
  expect(readdirSync(download.pathOf(runtime), { recursive: true })).toEqual([
    "dist",
    join("dist", "index.mjs"),
  ]);
});

test("takes the files and the tarball from the folder, with no network", async () => {
  put(join(folder, "acme/tiny/onnx/model.onnx"), WEIGHTS);
  put(join(folder, "acme-runtime-1.2.3.tgz"), tarball);
  const download = new Download(folder, [model, runtime]);
  await download.complete();
  expect(readFileSync(join(download.pathOf(runtime), "dist/index.mjs"), "utf8")).toBe(CODE);
  expect(requests).toEqual([]);
});

test("unpacks a dependency whole into its place, also for two downloads at once", async () => {
  const { files, ...tarball } = runtime;
  const assets = ["app/node_modules/a", "app/node_modules/a/node_modules/b"].map((folder) => ({
    ...tarball,
    folder,
  }));
  await Promise.all([new Download(folder, assets).complete(), new Download(folder, assets).complete()]);
  for (const asset of assets)
    expect(readFileSync(join(folder, asset.folder, "dist/index.mjs"), "utf8")).toBe(CODE);
  expect((await new Download(folder, assets).state()).status).toBe("ready");
});

test("goes through the proxy that the environment names, but not to a host in NO_PROXY", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { host, hostname } = new URL(mirror.origin);
  vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${proxy.address().port}`);
  vi.stubEnv("HF_ENDPOINT", `https://${host}`);
  await expect(new Download(folder, [model]).complete()).rejects.toThrow("could not be reached");
  expect(tunnels).toEqual([host]);
  vi.stubEnv("NO_PROXY", hostname);
  await expect(new Download(folder, [model]).complete()).rejects.toThrow("could not be reached");
  expect(tunnels).toEqual([host]);
});

test("replaces damaged files", async () => {
  const download = new Download(folder, [model, runtime]);
  await download.complete();
  const code = join(download.pathOf(runtime), "dist/index.mjs");
  for (const path of [download.pathOf(model), code]) put(path, "damaged");
  await download.complete();
  expect([sha256(readFileSync(download.pathOf(model))), readFileSync(code, "utf8")]).toEqual([
    model.sha256,
    CODE,
  ]);
});

test.each([
  ["knows ranges", sendModel],
  ["sends the whole file", (_, response) => response.end(WEIGHTS)],
])("a cancelled download shows its progress, and goes on from a hub that %s", async (_, answer) => {
  answerModel = sendHalf;
  const download = new Download(folder, [model]);
  const refused = expect(download.complete()).rejects.toThrow("cancelled");
  await halfway(download);
  await download.cancel();
  await refused;
  expect(existsSync(download.pathOf(model))).toBe(false);

  answerModel = answer;
  await download.complete();
  expect(requests.map(({ range }) => range)).toEqual([undefined, "bytes=100000-"]);
  expect(readdirSync(dirname(download.pathOf(model)))).toEqual(["model.onnx"]);
});

test("goes on from what a killed server left, and leaves a running one's file alone", async () => {
  const download = new Download(folder, [model]);
  const [left, inUse] = ["left", "in-use"].map((name) => `${download.pathOf(model)}.part-${name}`);
  put(left, WEIGHTS.subarray(0, 500));
  utimesSync(left, 0, 0);
  put(inUse, WEIGHTS.subarray(0, 900));
  await download.complete();
  expect([requests[0].range, existsSync(left), existsSync(inUse)]).toEqual(["bytes=500-", false, true]);
});

test("two servers can fill one folder at once", async () => {
  await Promise.all([1, 2].map(() => new Download(folder, [model, runtime]).complete()));
  expect((await new Download(folder, [model, runtime]).state()).status).toBe("ready");
});

test.each([
  ["answered with status 503", (_, response) => response.writeHead(503).end()],
  ["wrong checksum", (_, response) => response.end("<html>Sign in to the network</html>")],
  ["wrong checksum", (_, response) => response.write(Buffer.concat([WEIGHTS, WEIGHTS]))],
  ["broke off", (_, response) => response.write(WEIGHTS.subarray(0, 10), () => response.destroy())],
])("says that the hub %s, keeps no such file, and succeeds later", async (cause, answer) => {
  answerModel = answer;
  const download = new Download(folder, [model]);
  await expect(download.complete()).rejects.toThrow(cause);
  expect(await download.state()).toMatchObject({
    status: "failed",
    error: expect.stringContaining(mirror.origin),
  });
  expect(existsSync(download.pathOf(model))).toBe(false);

  answerModel = sendModel;
  await download.complete();
  expect(await download.state()).toMatchObject({ status: "ready", error: undefined });
});

test("each token goes to its own server, and follows no redirect to another", async () => {
  const seenByStorage = [];
  const storage = await listen((request, response) => {
    seenByStorage.push(request.headers.authorization);
    sendModel(request, response);
  });
  onTestFinished(storage.close);
  answerModel = (_, response) => response.writeHead(302, { location: `${storage.origin}/blob` }).end();
  vi.stubEnv("HF_TOKEN", "hf_secret");
  vi.stubEnv("npm_config_registry", storage.origin);
  put(
    join(root, "npmrc"),
    `@acme:registry=${mirror.origin}/npm/\n${mirror.origin.slice(5)}/npm/:_authToken=npm_secret`,
  );

  await new Download(folder, [model, runtime]).complete();

  expect(requests.map(({ authorization }) => authorization)).toEqual([
    "Bearer hf_secret",
    "Bearer npm_secret",
  ]);
  expect(seenByStorage).toEqual([undefined]);
});

test("a password in a mirror's address is sent, and never quoted", async () => {
  vi.stubEnv("HF_ENDPOINT", `${mirror.origin.replace("//", "//ada:p%40ss@")}/elsewhere`);
  await expect(new Download(folder, [model]).complete()).rejects.toThrow(`${mirror.origin}/elsewhere/acme`);
  expect(requests[0].authorization).toBe(`Basic ${btoa("ada:p@ss")}`);
});

test.each([
  ["HF_HUB_OFFLINE", "1", "HF_HUB_OFFLINE forbids"],
  ["HF_ENDPOINT", "mirror", "must be an http or https address"],
])("with %s=%s, nothing is fetched", async (name, value, message) => {
  vi.stubEnv(name, value);
  await expect(new Download(folder, [model, runtime]).complete()).rejects.toThrow(message);
  expect(requests).toEqual([]);
});
