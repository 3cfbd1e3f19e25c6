import type { Dependency } from "../downloads/sources.ts";
import pins from "./runtime.json" with { type: "json" };

/** By folder, each package's version, size and SHA-256, as `scripts/model/pin-runtime.ts` wrote them. */
const PINS: Record<string, string> = pins;

const BUILDS: Record<string, string> = {
  "linux x64": "linux-x64",
  "linux arm64": "linux-arm64",
  "darwin x64": "mac-x64",
  "darwin arm64": "mac-arm64-metal",
  "win32 x64": "win-x64",
  "win32 arm64": "win-arm64",
};

export const RUNTIME_FOLDER = `node-llama-cpp-${PINS["node_modules/node-llama-cpp"]?.split(" ")[0]}`;

/** node-llama-cpp and what it imports, with its build for one platform. A package comes before those inside it. */
export function runtimeFor({ platform, arch }: { platform: string; arch: string }): Dependency[] {
  const build = BUILDS[`${platform} ${arch}`];
  if (!build) {
    throw new Error(
      `Toolgate has no build of llama.cpp for ${platform} on ${arch}. Connect to a model server, such as Ollama.`,
    );
  }
  return Object.entries(PINS).flatMap(([folder, pin]) => {
    const name = folder.split("node_modules/").at(-1) ?? "";
    if (name.startsWith("@node-llama-cpp/") && name !== `@node-llama-cpp/${build}`) return [];
    const [version = "", bytes, sha256 = ""] = pin.split(" ");
    return { name, version, bytes: Number(bytes), sha256, folder: `${RUNTIME_FOLDER}/${folder}` };
  });
}
