import { hasCode } from "../data/api.ts";
import { Button } from "./button.tsx";
import { ErrorNotice } from "./notice.tsx";
import { Loading } from "./spinner.tsx";

type QueryFallbackProps = { query: { error: Error | null; refetch(): unknown }; label: string };

/** What stands in for a query's data: progress, or the error with a way to try again. */
export function QueryFallback({ query, label }: QueryFallbackProps) {
  if (!query.error) return <Loading label={label} />;
  const retry = (
    <Button small onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <ErrorNotice error={query.error} action={!hasCode(query.error, "not-found") && retry} className="m-4" />
  );
}
