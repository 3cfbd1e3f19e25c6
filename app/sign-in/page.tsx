import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { connection } from "next/server";
import { SignInScreen } from "@/components/shell/sign-in-screen.tsx";
import { readSettings } from "@/lib/server/settings.ts";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page() {
  // Otherwise the page would be rendered at build time, under other settings.
  await connection();
  if (!readSettings().token) redirect("/");
  return <SignInScreen />;
}
