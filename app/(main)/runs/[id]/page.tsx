import type { Metadata } from "next";
import { RunScreen } from "@/components/runs/run-screen.tsx";

export const metadata: Metadata = { title: "Run" };

export default function Page() {
  return <RunScreen />;
}
