"use client";

import { useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { CallRulesView } from "./calls/call-rules-view.tsx";
import { IntentsView } from "./intents/intents-view.tsx";

export function RulesScreen() {
  return <WithWorkspace screen={useUrlState("view") === "intents" ? IntentsView : CallRulesView} />;
}
