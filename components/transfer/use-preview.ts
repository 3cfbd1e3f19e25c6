import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { LIMITS } from "@/lib/base/limits.ts";
import type { ImportPreview } from "@/lib/contract/transfer.ts";
import { TOO_LARGE } from "@/lib/formats/decode.ts";
import { failure } from "@/lib/formats/failure.ts";
import { api } from "../data/api.ts";
import { typingPause } from "../data/typing-pause.ts";

export type ImportSource = File | string;

const fileKeys = new WeakMap<File, number>();
let fileCount = 0;

function keyOf(source: ImportSource): string | number {
  if (typeof source === "string") return source;
  const key = fileKeys.get(source) ?? ++fileCount;
  fileKeys.set(source, key);
  return key;
}

/** Has the server read a file or pasted text, since only there can schemas be compiled. Nothing is stored. */
export function usePreview(source: ImportSource) {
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

async function preview(source: ImportSource, signal: AbortSignal): Promise<ImportPreview> {
  if (typeof source === "string") await typingPause();
  const blob = new Blob([source]);
  if (blob.size > LIMITS.requestBytes) return failure(TOO_LARGE);
  const body = await blob.arrayBuffer().catch(() => undefined);
  if (!body) return failure("The browser cannot read this. Choose a file, not a folder.");
  return api("POST", "/api/imports/preview", { body, signal });
}
