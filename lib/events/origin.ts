import type { Model } from "./model.ts";
import type { EventOf } from "./schema.ts";

type Origin = Pick<EventOf<"run-started">, "model" | "proxy">;

export function isTranscript(model: Model | undefined): boolean {
  return model?.provider === "manual" && model.transcript !== undefined;
}

/** A real model's id, the one that a transcript names if it does, or else the provider. */
export function modelName(model: Model): string | undefined {
  if ("id" in model) return model.id;
  return model.provider === "manual" && model.transcript ? model.transcript.model : model.provider;
}

/** Whether a run's verdicts are only what Toolgate would have said: the agent never saw them. */
export function isObserved(run: Origin | undefined): boolean {
  return isTranscript(run?.model) || run?.proxy?.mode === "observe";
}

/** What a reader must know of an observed run. */
export function observedNote({ model }: Origin): string {
  return isTranscript(model)
    ? "Another agent's transcript, with the verdicts that Toolgate would have given. The agent never saw them, and nothing ran here."
    : "The proxy only observed this request. The agent got the model's reply unchanged, and never saw these verdicts.";
}

export function proxyLabel({ mode, request }: NonNullable<Origin["proxy"]>): string {
  return `Proxy: ${mode}${request > 1 ? ` · request ${request}` : ""}`;
}
