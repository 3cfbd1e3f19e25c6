/** Follows JSON text as it grows, so that asking whether it is complete never reads it again. */
export class ObjectProgress {
  state: "blank" | "open" | "whole" = "blank";
  private depth = 0;
  private inString = false;
  private isEscaped = false;

  read(piece: string): void {
    for (const char of piece) {
      if (this.isEscaped) this.isEscaped = false;
      else if (this.inString) {
        this.isEscaped = char === "\\";
        this.inString = char !== '"';
      } else if (char.trim() !== "") {
        this.inString = char === '"';
        if (char === "{") this.depth++;
        if (char === "}") this.depth--;
        this.state = char === "}" && this.depth <= 0 ? "whole" : "open";
      }
    }
  }
}
