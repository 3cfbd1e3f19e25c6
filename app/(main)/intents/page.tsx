import { redirect } from "next/navigation";

/** On the Rules screen, `view` and `rule` mean other things. */
const RENAMED = new Map([
  ["view", "tab"],
  ["rule", "intent"],
]);

/** The intents' earlier address. */
export default async function Page({
  searchParams,
}: {
  searchParams: Promise<Record<string, string | string[]>>;
}) {
  const query = Object.entries(await searchParams).flatMap(([key, values]) =>
    [values].flat().map((value) => [RENAMED.get(key) ?? key, value]),
  );
  redirect(`/rules?${new URLSearchParams([...query, ["view", "intents"]])}`);
}
