import { useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { Button } from "../ui/button.tsx";

/** The start of a long list, and a button that shows four times as much of it. */
export function useFirstFew<Item>(items: readonly Item[], first: number, nouns: string) {
  const [most, setMost] = useState(first);
  const more = items.length > most && (
    <div className="p-1.5 text-center">
      <Button small variant="ghost" onClick={() => setMost(4 * most)}>
        Show more of the {formatCount(items.length)} {nouns}
      </Button>
    </div>
  );
  return { shown: items.slice(0, most), more };
}
