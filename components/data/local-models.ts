import { useQuery } from "@tanstack/react-query";
import { api } from "./api.ts";

const POLL_MS = 500;

export const LOCAL_MODELS_KEY = ["local-models"];

/** The models that the server runs itself. It follows a download, and with `isAwaited` what the model is doing. */
export function useLocalModels({ isAwaited = false } = {}) {
  return useQuery({
    queryKey: LOCAL_MODELS_KEY,
    queryFn: () => api("GET", "/api/models/local"),
    gcTime: 0,
    refetchIntervalInBackground: true,
    refetchInterval: ({ state: { data } }) =>
      isAwaited || data?.models.some(({ status }) => status === "fetching") ? POLL_MS : false,
  });
}
