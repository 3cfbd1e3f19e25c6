import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { Button } from "./button.tsx";

export function ShowOlder({ pages, what }: { pages: UseInfiniteQueryResult; what: string }) {
  return (
    pages.hasNextPage && (
      <Button className="self-center" busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
        Show older {what}
      </Button>
    )
  );
}
