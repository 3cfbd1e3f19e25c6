import type { Metadata } from "next";
import { NewLessonScreen } from "@/components/learn/editor/editor-screens.tsx";

export const metadata: Metadata = { title: "Make a lesson" };

export default function Page() {
  return <NewLessonScreen />;
}
