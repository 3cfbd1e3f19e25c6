import { type ReactNode, Suspense } from "react";
import { TopBar } from "@/components/shell/top-bar.tsx";
import { Loading } from "@/components/ui/spinner.tsx";

export default function MainLayout({ children }: { children: ReactNode }) {
  return (
    <div className="flex h-dvh flex-col">
      <Suspense fallback={<Loading label="Loading Toolgate" />}>
        <TopBar />
        <main className="flex min-h-0 flex-1 flex-col">{children}</main>
      </Suspense>
    </div>
  );
}
