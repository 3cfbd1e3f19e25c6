"use client";

import { useMutation } from "@tanstack/react-query";
import { api, hasCode } from "@/components/data/api.ts";
import { Logo } from "@/components/shell/logo.tsx";
import { Button, ButtonLink } from "@/components/ui/button.tsx";
import { Notice } from "@/components/ui/notice.tsx";

export function SignedIn() {
  const signOut = useMutation({
    mutationFn: () => api("DELETE", "/session"),
    // A whole new page, so that nothing that was loaded stays in memory.
    onSettled: (_, error) => (!error || hasCode(error, "unauthorized")) && location.replace("/sign-in"),
  });
  return (
    <main className="flex h-dvh p-4">
      <div className="m-auto flex w-full max-w-sm flex-col gap-4 rounded-xl border bg-surface p-6">
        <h1>
          <Logo />
        </h1>
        <p className="text-sm text-muted">This browser is signed in.</p>
        {signOut.error && <Notice tone="bad">{signOut.error.message}</Notice>}
        <div className="grid grid-cols-2 gap-2">
          <ButtonLink href="/" variant="primary" prefetch={false}>
            Open Toolgate
          </ButtonLink>
          <Button busy={signOut.isPending} onClick={() => signOut.mutate()}>
            Sign out
          </Button>
        </div>
      </div>
    </main>
  );
}
