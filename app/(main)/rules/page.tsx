import type { Metadata } from "next";
import { RulesScreen } from "@/components/rules/rules-screen.tsx";

export const metadata: Metadata = { title: "Rules" };

export default function Page() {
  return <RulesScreen />;
}
