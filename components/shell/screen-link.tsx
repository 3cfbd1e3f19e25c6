import Link from "next/link";
import { type ComponentProps, useState } from "react";

/** Fetches its screen's code once it is pointed at or focused. A plain link would, as soon as it is seen. */
export function ScreenLink(props: ComponentProps<typeof Link>) {
  const [isWanted, setWanted] = useState(false);
  const want = (): void => setWanted(true);
  return <Link {...props} prefetch={isWanted ? "auto" : false} onPointerEnter={want} onFocus={want} />;
}
