"use client";

import { notifyManager, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { hasCode } from "../data/api.ts";
import { followOtherTabs } from "../data/workspaces.ts";
import { useIsSignedOut } from "./signing-out.ts";

// The default scheduler is a timer, so a switch would paint its old state once before its optimistic update.
notifyManager.setScheduler(queueMicrotask);

function createClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is usually on this machine, so it is there even when the browser thinks it is offline.
      queries: {
        networkMode: "always",
        staleTime: 5_000,
        retry: (count, error) => count < 2 && hasCode(error, "offline"),
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function Providers({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  useEffect(() => followOtherTabs(client), [client]);
  const isSignedOut = useIsSignedOut();
  return <QueryClientProvider client={client}>{!isSignedOut && children}</QueryClientProvider>;
}
