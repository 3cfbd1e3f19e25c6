import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { SignInScreen } from "@/components/shell/sign-in-screen.tsx";
import { refuseUnsigned } from "@/lib/server/access.ts";
import { readSettings } from "@/lib/server/settings.ts";
import { SignedIn } from "./signed-in.tsx";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page() {
  // Reading the request first keeps the page from being rendered at build time, under other settings.
  const sent = await headers();
  const settings = readSettings();
  if (!settings.token) redirect("/");
  return refuseUnsigned(sent, settings) ? <SignInScreen /> : <SignedIn />;
}
