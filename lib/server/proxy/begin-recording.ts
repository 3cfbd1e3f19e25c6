import { clip } from "../../base/text.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import { systemIn } from "../../conversation/message.ts";
import type { Model } from "../../events/model.ts";
import type { EventOf } from "../../events/schema.ts";
import { newId } from "../../store/ids.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import type { ProxiedCatalog } from "./catalogs.ts";
import type { Recorder } from "./recorder.ts";
import type { Recording } from "./recording.ts";
import type { ProxySetup } from "./setups.ts";

const PROMPT_LENGTH = 200_000;
const INSTRUCTIONS_LENGTH = 100_000;

type Request = {
  setup: ProxySetup;
  model: Model;
  catalog: ProxiedCatalog;
  conversation: Conversation;
  size: number;
};

/** Starts the run that records an agent's request. */
export function beginRecording(recorder: Recorder, request: Request): Recording {
  const { setup, catalog, conversation, size } = request;
  const recording = recorder.begin(
    {
      id: newId("run"),
      workspaceId: setup.workspace.id,
      conversationId: newId("conv"),
      previousId: null,
      rerunOf: null,
      events: [startOf(request)],
      snapshots: new Map(),
    },
    size,
  );
  recording.keep(
    CONFIG_KEY,
    catalog.configText(systemIn(conversation.messages).slice(0, INSTRUCTIONS_LENGTH)),
  );
  return recording;
}

function startOf({ setup: { workspace, proxy }, model, conversation }: Request): EventOf<"run-started"> {
  const { objective = "", succeeded } = conversation.context();
  const roles = conversation.messages.map(({ role }) => role);
  const request =
    roles.slice(roles.lastIndexOf("user") + 1).filter((role) => role === "assistant").length + 1;
  return {
    type: "run-started",
    prompt: clip(objective.trim() || "(The user's message has no text.)", PROMPT_LENGTH),
    mode: "chat",
    model,
    policy: workspace.policy,
    proxy: { mode: proxy.mode, request },
    succeeded: [...new Set(succeeded)],
    at: Date.now(),
  };
}
