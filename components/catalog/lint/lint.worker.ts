import { lintCatalog } from "@/lib/lint/lint.ts";
import type { Tool } from "@/lib/validator/schema.ts";

addEventListener("message", ({ data }: MessageEvent<Tool[]>) => postMessage(lintCatalog(data)));
