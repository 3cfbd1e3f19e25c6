import type { Metadata } from "next";
import { EditLessonScreen } from "@/components/learn/editor/editor-screens.tsx";

export const metadata: Metadata = { title: "Edit a lesson" };

export default function Page() {
  return <EditLessonScreen />;
}
