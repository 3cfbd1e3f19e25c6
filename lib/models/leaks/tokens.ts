// The tokens that chat templates put around calls, as sources of regular expressions.

/** DeepSeek's mark inside a tag. Models and servers also write it with plain, doubled or spaced bars. */
export const DSML = "(?: ?[|｜]{1,2} ?DSML ?[|｜]{1,2} ?)";

/** What MiniMax M3 puts before every tag. */
export const MINIMAX = String.raw`(?:\]<\]minimax\[>\[)`;

export const NAME = String.raw`[\w$][\w$./:-]{0,255}`;

/** `tool sep` gives DeepSeek's `<｜tool▁sep｜>`, in its own characters or in plain ones. */
export const deepSeekToken = (words: string): string => `<[|｜]${words.replaceAll(" ", "[▁_ ]")}[|｜]>`;

const DSML_CALLS = `(?:${DSML}(?:function_|tool_)?|function_| )calls>`;

/** By family: the tokens with which a model opens its calls, and those that close them or end its turn. */
const FAMILIES = {
  hermes: { opens: "<tool_call>", closes: String.raw`</tool_call>|<\|(?:im_end|endoftext)\|>` },
  deepseek: {
    opens: `<${DSML_CALLS}|${deepSeekToken("tool calls? begin")}`,
    closes: `</${DSML_CALLS}|${deepSeekToken("(?:tool calls? end|end of sentence)")}`,
  },
  gemma: {
    opens: String.raw`<\|tool_call>|<start_function_call>`,
    closes: String.raw`<(?:tool_call\||turn\||\|tool_response|end_function_call|start_function_response|end_of_turn|eos)>`,
  },
  kimi: {
    opens: String.raw`<\|tool_calls?_(?:section_)?begin\|>|<\|open\|>tools<\|sep\|>`,
    closes: String.raw`<\|(?:tool_calls?_(?:section_)?end|end_of_msg)\|>|<\|close\|>(?:response|tools|message)<\|sep\|>`,
  },
  liquid: { opens: String.raw`<\|tool_call_start\|>`, closes: String.raw`<\|tool_call_end\|>` },
  llama: {
    opens: String.raw`<\|python_(?:tag|start)\|>`,
    closes: String.raw`<\|(?:python_end|eo[mt](?:_id)?)\|>`,
  },
  minimax: {
    opens: "<(?:minimax:tool_call|tool_calls)>",
    closes: String.raw`</(?:minimax:tool_call|tool_calls)>|<end_of_sentence>|\[e~\[`,
  },
  mistral: { opens: String.raw`\[TOOL_CALLS\]`, closes: "</s>" },
};

/** These stand around calls, but announce none: `<tools>` is also how a prompt lists its tools. */
const OTHER_TOKENS = String.raw`${MINIMAX}|</?tools>|<\|(?:call|end|return|assistant|observation|user)\|>`;

const families = Object.entries(FAMILIES);
const OPENS = families.map(([, { opens }]) => opens).join("|");
const CLOSES = [...families.map(([, { closes }]) => closes), OTHER_TOKENS].join("|");

/** A call token. The group that matches is named after its family. */
export const CALL_TOKEN = new RegExp(
  families.map(([name, { opens }]) => `(?<${name}>${opens})`).join("|"),
  "y",
);
export const CLOSING_TOKEN = new RegExp(CLOSES, "y");
export const ANY_TOKEN = new RegExp(String.raw`${OPENS}|${CLOSES}|</function>|<\|(?:start|channel)\|>`, "g");

/** Where markup can begin. */
export const OPENING = new RegExp(
  String.raw`${OPENS}|${MINIMAX}|<tools>|<function=|<${DSML}? ?invoke |<\|(?:start|channel|end|open|close)\|>`,
);

/** The end of a text, when more of it could make an opening. */
export const PARTIAL_OPENING = /<[^<>\n]{0,32}|\](?:<[\]minax[>]{0,10})?|\[[A-Z_]{0,10}/;
