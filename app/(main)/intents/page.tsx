import type { Metadata } from "next";
import { IntentsScreen } from "@/components/intents/intents-screen.tsx";

export const metadata: Metadata = { title: "Intents" };

export default function Page() {
  return <IntentsScreen />;
}
