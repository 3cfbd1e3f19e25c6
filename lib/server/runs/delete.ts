import { deleteConversation } from "../../store/run-deletion.ts";
import { ApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { getRunSummary } from "./read.ts";

/** Later runs of a conversation are built on the earlier ones, so they go together. */
export async function deleteConversationOf(
  services: Services,
  id: string,
): Promise<{ conversationId: string }> {
  const { conversationId } = await getRunSummary(services, id);
  if (await deleteConversation(services.db, conversationId)) return { conversationId };
  throw new ApiError(
    "conversation-busy",
    "This conversation has a run in progress. Stop it, and then delete it.",
  );
}
