// Stands in for node-llama-cpp and for Jinja. Its "weights" are a JSON script, and a token is a character.
import { appendFileSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const [END, END_TOKEN] = ["<|end|>", 0];

export class Template {
  render({ messages }) {
    return `${messages.map(({ role, content }) => `${role}:${content}${END}`).join("")}assistant:`;
  }
}

const tokenize = (text) => Array.from(text.replaceAll(END, "\0"), (each) => each.codePointAt(0));
const detokenize = (tokens) => String.fromCodePoint(...tokens).replaceAll("\0", END);

/** The reply whose key stands last in the prompt. What it has to read is logged beside the weights. */
function sequenceFor({ replies, batchMs = 0 }, log) {
  let held = [];
  async function read(tokens) {
    await sleep(batchMs);
    appendFileSync(log, detokenize(tokens));
    held.push(...tokens);
  }
  return {
    contextSize: 8192,
    get nextTokenIndex() {
      return held.length;
    },
    async adaptStateToTokens(tokens) {
      const differs = held.findIndex((token, at) => token !== tokens[at]);
      if (differs >= 0) held = held.slice(0, differs);
    },
    evaluateWithoutGeneratingNewTokens: read,
    async *evaluate(tokens) {
      await read(tokens);
      const prompt = detokenize(held);
      const [cue] = Object.keys(replies).sort(
        (one, other) => prompt.lastIndexOf(other) - prompt.lastIndexOf(one),
      );
      if (replies[cue] === null) process.kill(process.pid, "SIGKILL");
      for (const token of tokenize(replies[cue])) {
        yield token;
        held.push(token);
      }
    },
  };
}

export const getLlama = async () => ({
  cpuMathCores: 1,
  async loadModel({ modelPath }) {
    const script = JSON.parse(readFileSync(modelPath, "utf8"));
    return {
      fileInfo: { metadata: { tokenizer: { chat_template: "any" } } },
      tokens: {},
      tokenize,
      detokenize,
      getTokenAttributes: (token) => ({ control: token === END_TOKEN }),
      createContext: async () => ({ getSequence: () => sequenceFor(script, `${modelPath}.log`) }),
    };
  },
});
