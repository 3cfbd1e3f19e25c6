import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { api, hasCode } from "../data/api.ts";
import { useServerInfo } from "../data/workspaces.ts";
import { IconButton } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { announceSignOut } from "./signing-out.ts";

/** Only a server with a token has anything to sign out of. */
export function SignOutButton() {
  const isShared = useServerInfo().data?.isShared;
  const signOut = useMutation({
    mutationFn: () => api("DELETE", "/api/session"),
    onSettled: (_, error) => (!error || hasCode(error, "unauthorized")) && announceSignOut(),
  });
  if (!isShared) return null;
  return (
    <>
      <IconButton
        icon={LogOut}
        label="Sign out"
        disabled={signOut.isPending}
        onClick={() => signOut.mutate()}
      />
      <ErrorNotice error={signOut.error} className="fixed top-14 right-4 z-50 max-w-80" />
    </>
  );
}
