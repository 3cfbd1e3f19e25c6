import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamPart as Part,
} from "@ai-sdk/provider";

/** A whole reply as the parts in which it would have been streamed. */
export function streamOfResult(result: LanguageModelV3GenerateResult): ReadableStream<Part> {
  return new ReadableStream({
    start(controller) {
      for (const part of partsOf(result)) controller.enqueue(part);
      controller.close();
    },
  });
}

/** A refused request as a stream that began, and then failed. */
export function streamOfError(error: unknown): ReadableStream<Part> {
  return new ReadableStream({
    start(controller) {
      controller.enqueue({ type: "stream-start", warnings: [] });
      controller.enqueue({ type: "error", error });
      controller.close();
    },
  });
}

function* partsOf({ content, ...rest }: LanguageModelV3GenerateResult): Generator<Part> {
  for (const [index, item] of content.entries()) {
    if (item.type !== "text" && item.type !== "reasoning") {
      yield item;
      continue;
    }
    const id = String(index);
    yield { type: `${item.type}-start`, id };
    yield { type: `${item.type}-delta`, id, delta: item.text, providerMetadata: item.providerMetadata };
    yield { type: `${item.type}-end`, id };
  }
  const { finishReason, usage, providerMetadata } = rest;
  yield { type: "finish", finishReason, usage, providerMetadata };
}

type Block = Extract<LanguageModelV3Content, { type: "text" | "reasoning" }>;

/** Puts parts together again as the content of a whole reply. */
export class Content {
  items: LanguageModelV3Content[] = [];
  private readonly blocks = new Map<string, Block>();

  add(part: Part): void {
    switch (part.type) {
      case "text-start":
      case "reasoning-start": {
        const block: Block = { type: part.type === "text-start" ? "text" : "reasoning", text: "" };
        this.blocks.set(part.id, block);
        this.items.push(block);
        break;
      }
      case "text-delta":
      case "reasoning-delta":
      case "text-end":
      case "reasoning-end": {
        const block = this.blocks.get(part.id);
        if (block && "delta" in part) block.text += part.delta;
        if (block && part.providerMetadata) block.providerMetadata = part.providerMetadata;
        break;
      }
      case "file":
      case "source":
      case "tool-call":
      case "tool-result":
      case "tool-approval-request":
        this.items.push(part);
    }
  }

  /** Forgets the words around a rejected call, but for reasoning that the provider will want back. */
  dropWords(): void {
    this.items = this.items.filter(
      ({ type, providerMetadata = {} }) =>
        type !== "text" && (type !== "reasoning" || Object.keys(providerMetadata).length > 0),
    );
  }
}
