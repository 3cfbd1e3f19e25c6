import type { Files } from "../workspace/schema.ts";

export type ToolOutcome =
  | {
      ok: true;
      /** Any JSON value. */
      result: unknown;
      mocked: boolean;
      /** The virtual files that the call created or changed. */
      written?: Files;
    }
  | { ok: false; error: string; mocked: boolean };

export function succeeded(result: unknown, written?: Files): ToolOutcome {
  return { ok: true, result, mocked: false, ...(written && { written }) };
}

export function failed(error: string): ToolOutcome {
  return { ok: false, error, mocked: false };
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
