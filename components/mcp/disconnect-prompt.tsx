import { plural } from "@/lib/base/text.ts";
import { Button } from "../ui/button.tsx";

type DisconnectPromptProps = {
  toolCount: number;
  isBusy: boolean;
  onDisconnect(keepTools: boolean): void;
  onCancel(): void;
};

export function DisconnectPrompt({ toolCount, isBusy, onDisconnect, onCancel }: DisconnectPromptProps) {
  return (
    <fieldset disabled={isBusy} className="flex min-w-0 flex-col gap-2 rounded-lg bg-sunken p-3">
      <p>
        {toolCount > 0
          ? `Its ${plural(toolCount, "tool")} can stay in the catalog with mocked results, or be removed from the catalog and the rules.`
          : "It has no tools in the catalog, so nothing else changes."}
      </p>
      <div className="flex flex-wrap gap-2">
        {toolCount > 0 && (
          <Button small onClick={() => onDisconnect(true)}>
            Keep as mocks
          </Button>
        )}
        <Button small variant="danger" onClick={() => onDisconnect(false)}>
          {toolCount > 0 ? "Remove the tools" : "Remove the server"}
        </Button>
        <Button small variant="ghost" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </fieldset>
  );
}
