import type { Metadata } from "next";
import { LessonScreen } from "@/components/learn/lesson-screen.tsx";

export const metadata: Metadata = { title: "Lesson" };

export default function Page() {
  return <LessonScreen />;
}
