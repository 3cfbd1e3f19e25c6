import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { LIMITS } from "@/lib/base/limits.ts";
import type { ImportPreview } from "@/lib/contract/transfer.ts";
import { TOO_LARGE } from "@/lib/formats/decode.ts";
import { failure } from "@/lib/formats/failure.ts";
import { api } from "../data/api.ts";

export type Source = File | string;

const TYPING_PAUSE_MS = 250;

const fileKeys = new WeakMap<File, number>();
let fileCount = 0;

function keyOf(source: Source): string | number {
  if (typeof source === "string") return source;
  const key = fileKeys.get(source) ?? ++fileCount;
  fileKeys.set(source, key);
  return key;
}

/** Has the server read a file or pasted text, since only there can schemas be compiled. Nothing is stored. */
export function usePreview(source: Source) {
  return useQuery({
    queryKey: ["import-preview", keyOf(source)],
    queryFn: ({ signal }) => preview(source, signal),
    enabled: typeof source !== "string" || source.trim() !== "",
    placeholderData: typeof source === "string" && source.trim() !== "" ? keepPreviousData : undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
    structuralSharing: false,
  });
}

async function preview(source: Source, signal: AbortSignal): Promise<ImportPreview> {
  // The next keystroke aborts the signal, and so this request is never sent.
  if (typeof source === "string") await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  const blob = new Blob([source]);
  if (blob.size > LIMITS.requestBytes) return failure(TOO_LARGE);
  const body = await blob.arrayBuffer().catch(() => undefined);
  if (!body) return failure("The browser cannot read this. Choose a file, not a folder.");
  return api("POST", "/api/imports/preview", { body, signal });
}
