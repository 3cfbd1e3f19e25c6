import { usePathname, useRouter } from "next/navigation";
import { hrefIn } from "./current-workspace.ts";
import { playgroundPlace } from "./playground-place.ts";

/** Opens another workspace, on this screen unless told otherwise. The URL's other parameters are dropped. */
export function useOpenWorkspace(): (id: string | undefined, path?: string) => void {
  const router = useRouter();
  const section = `/${usePathname().split("/")[1]}`;
  return (id, path = section) => router.push(hrefIn(id, path, path === "/" ? playgroundPlace(id) : {}));
}
