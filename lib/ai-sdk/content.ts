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
    // The rest, such as citations, comes with the end of a block.
    const { type, text, providerMetadata, ...more } = item;
    yield { type: `${type}-start`, id };
    yield { type: `${type}-delta`, id, delta: text, providerMetadata };
    yield { ...more, type: `${type}-end`, id };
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
        const { type, id, providerMetadata, ...more } = part;
        const block = this.blocks.get(id);
        if (!block) break;
        if ("delta" in part) block.text += part.delta;
        else Object.assign(block, more);
        if (providerMetadata) block.providerMetadata = providerMetadata;
        break;
      }
      case "tool-input-start":
      case "tool-input-delta":
      case "tool-input-end":
        break;
      default:
        // Whatever else comes from a whole reply is content, of kinds that grow with each version of the SDK.
        this.items.push(part as LanguageModelV3Content);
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
