import { createHash } from "node:crypto";
import { demand } from "./dialect.ts";

export const THINKING_SIGNATURE = "signed-by-anthropic";

const hash = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/**
 * Claude's signatures, over a conversation that is read from its start. Each covers its block's text, all other
 * content before it, and the thinking block before it. Only the oldest blocks may be left out.
 */
export class Signatures {
  private prefix = "";
  private previous: string | undefined;

  read(content: unknown): void {
    this.prefix = hash([this.prefix, content]);
  }

  sign(thinking: string): string {
    this.previous = [THINKING_SIGNATURE, hash([this.prefix, thinking]), hash([this.previous])].join(":");
    return this.previous;
  }

  verify(thinking: string, signature: string): void {
    const isOldest = this.previous === undefined;
    const expected = this.sign(thinking);
    const content = (text: string) => text.slice(0, text.lastIndexOf(":"));
    demand(
      isOldest ? content(signature) === content(expected) : signature === expected,
      "Invalid `signature` in `thinking` block. The block is bound to a different conversation",
    );
    this.previous = signature;
  }
}
