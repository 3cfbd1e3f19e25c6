// Runs one GGUF model in a process of its own, a request at a time.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { formatCount } from "../../base/text.ts";
import { untilStop } from "../stops.ts";

export type Launch = { weights: string; runtime: string; threads?: number };

export type Completion = {
  messages: { role: string; content: string }[];
  stops: string[];
  temperature: number;
  maxOutputTokens: number;
};

export type Report =
  | { type: "reading"; share: number }
  | { type: "text"; text: string }
  | { type: "end"; reason: "stop" | "length"; inputTokens: number; outputTokens: number }
  | { type: "failed"; message: string };

/** Each token of context costs 100 to 200 kB in a small model. */
const MOST_CONTEXT = 8192;
/** Nothing interrupts llama.cpp while it reads a batch, so a prompt is read in small ones. */
const BATCH = 64;

const { weights, runtime, threads }: Launch = JSON.parse(process.argv[2] ?? "");
const load = (name: string) =>
  import(pathToFileURL(join(runtime, "node_modules", name, "dist/index.js")).href);
const report = (message: Report) => process.send?.(message);

async function open() {
  const { getLlama } = await load("node-llama-cpp");
  const { Template } = await load("@huggingface/jinja");
  const gpu = process.platform === "darwin" && process.arch === "arm64" ? "metal" : false;
  const llama = await getLlama({ gpu, build: "never", skipDownload: true, logLevel: "error" });
  // The threads wait for one another, so one that shares its core with the server holds up all.
  llama.maxThreads = threads ?? Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1));
  const model = await llama.loadModel({ modelPath: weights });
  const template = model.fileInfo.metadata.tokenizer?.chat_template;
  if (!template) throw new Error("The file has no chat template. Choose an instruction-tuned model.");
  const context = await model.createContext({
    contextSize: { max: MOST_CONTEXT },
    threads: llama.maxThreads,
  });
  return { model, template: new Template(template), sequence: context.getSequence() };
}

let opened: ReturnType<typeof open> | undefined;
let isWanted = false;

function tokensOf({ model, template }: Awaited<ReturnType<typeof open>>, { messages }: Completion): number[] {
  /** A control token's spelling in a message, such as `<|im_end|>`, must not end the turn. */
  function asText(content: string): string {
    let text = content;
    for (const token of new Set(model.tokenize(content, true))) {
      if (!model.getTokenAttributes(token).control) continue;
      const spelling: string = model.detokenize([token], true);
      text = text.replaceAll(spelling, () => `${spelling.slice(0, 1)}\u200b${spelling.slice(1)}`);
    }
    return text;
  }
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;
  const prompt = template.render({
    messages: messages.map(({ role, content }) => ({ role, content: asText(content) })),
    add_generation_prompt: true,
    // Minutes on a CPU.
    enable_thinking: false,
    bos_token: bosString ?? "",
    eos_token: eosString ?? "",
  });
  const tokens = model.tokenize(prompt, true);
  return shouldPrependBosToken && tokens[0] !== bos ? [bos, ...tokens] : tokens;
}

/** No grammar constrains the reply: it would hide the mistakes that Toolgate is there to show. */
async function complete(request: Completion): Promise<Report> {
  opened ??= open();
  const { model, sequence } = await opened;
  const prompt = tokensOf(await opened, request);
  const room = Math.min(request.maxOutputTokens, sequence.contextSize - prompt.length - 2);
  if (room < 1) {
    throw new Error(
      `The prompt has ${formatCount(prompt.length)} tokens, and the context holds ${formatCount(sequence.contextSize)}. Start a new conversation, or offer fewer tools.`,
    );
  }

  // What this prompt shares with the last one, and with the reply to that, has been read already.
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
  const kept: number = sequence.nextTokenIndex;
  let read = kept;
  for (; isWanted; read += BATCH) {
    report({ type: "reading", share: (read - kept) / (prompt.length - kept) });
    if (read + BATCH >= prompt.length) break;
    await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(read, read + BATCH));
  }

  const written: number[] = [];
  let [text, shown, isStopped] = ["", "", false];
  const show = (sure: string) => {
    report({ type: "text", text: sure.slice(shown.length) });
    shown = sure;
  };
  const { temperature, stops } = request;
  for await (const token of isWanted ? sequence.evaluate(prompt.slice(read), { temperature }) : []) {
    written.push(token);
    // A character may take several tokens.
    text = model.detokenize(written, true).replace(/\uFFFD+$/, "");
    const stop = untilStop(text, stops);
    show(stop.sure);
    isStopped = stop.isStopped;
    if (isStopped || !isWanted || written.length >= room) break;
  }
  if (!isStopped) show(text);
  const reason = !isStopped && written.length >= room ? "length" : "stop";
  return { type: "end", reason, inputTokens: prompt.length, outputTokens: written.length };
}

process.on("message", (message: Completion | "stop") => {
  isWanted = message !== "stop";
  if (message !== "stop")
    complete(message).then(report, ({ message }) => report({ type: "failed", message }));
});
// `exit` would wait for llama.cpp.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
