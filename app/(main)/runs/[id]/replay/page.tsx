import type { Metadata } from "next";
import { PresenterScreen } from "@/components/replay/presenter-screen.tsx";

export const metadata: Metadata = { title: "Replay" };

export default function Page() {
  return <PresenterScreen />;
}
