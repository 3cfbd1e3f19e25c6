import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runtimeFor } from "../local/runtime.ts";

/** Puts a stand-in where the runtime belongs, so that nothing of the real one is fetched. */
export function installStandIn(modelsDir: string): void {
  for (const { name, folder } of runtimeFor(process)) {
    mkdirSync(join(modelsDir, folder, "dist"), { recursive: true });
    if (name !== "node-llama-cpp" && name !== "@huggingface/jinja") continue;
    writeFileSync(join(modelsDir, folder, "package.json"), '{"type": "module"}');
    copyFileSync(new URL("stand-in-llama.mjs", import.meta.url), join(modelsDir, folder, "dist/index.js"));
  }
}

/** What the stand-in takes for a GGUF file. It gives the reply whose cue stands last in the prompt, and dies at `null`. */
export function standInWeights(
  replies: Record<string, string | null>,
  { bytes = 0, batchMs = 0 } = {},
): Buffer {
  return Buffer.from(JSON.stringify({ replies, batchMs }).padEnd(bytes));
}

export const callText = (name: string, args: string): string =>
  `<tool_call>\n{"name": "${name}", "arguments": ${args}}\n</tool_call>`;

/** It invents an address, and recovers in the tags that the feedback came in, as SmolLM2 does. */
export const INVENTS_AN_ADDRESS = {
  "Email Nadia": callText("send_email", '{"to": "nadia@example.com", "body": "Hi"}'),
  "Do not make one up": `<tool_response>\n${callText("find_customer", '{"name": "Nadia"}')}`,
  "Result of find_customer": callText("send_email", '{"to": "nadia.moreau@atlas.example", "body": "Hi"}'),
  "Result of send_email": "It is sent.",
};
