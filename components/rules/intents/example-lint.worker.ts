import { lintIntents } from "@/lib/lint/intents.ts";

addEventListener("message", ({ data }: MessageEvent<Parameters<typeof lintIntents>>) =>
  postMessage(lintIntents(...data)),
);
