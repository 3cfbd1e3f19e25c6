"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../data/api.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Logo } from "./logo.tsx";

/** Where the visitor was going, as long as that is on this server. */
function destination(): string {
  const next = new URL(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  return next.origin === location.origin ? next.href : "/";
}

export function SignInScreen() {
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => api("POST", "/api/session", { body: { token } }),
    onSuccess: () => location.replace(destination()),
  });
  return (
    <main className="flex h-dvh p-4">
      <form
        className="m-auto flex w-full max-w-sm flex-col gap-4 rounded-xl border bg-surface p-6"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <h1>
          <Logo />
        </h1>
        <Field
          label="Access token"
          hint="Ask whoever runs this server for its token."
          error={signIn.error?.message}
        >
          {(control) => (
            <Input
              {...control}
              type="password"
              required
              autoComplete="current-password"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          )}
        </Field>
        <Button type="submit" variant="primary" busy={signIn.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
