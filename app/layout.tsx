import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers.tsx";
import { RESTORE_THEME } from "@/components/shell/theme.ts";
import { ConflictDialog } from "@/components/ui/conflict.tsx";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Toolgate", template: "%s · Toolgate" },
  description: "See a model's wrong tool calls caught, explained and corrected.",
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`} suppressHydrationWarning>
      <head>
        <script>{RESTORE_THEME}</script>
      </head>
      <body>
        <Providers>
          {children}
          <ConflictDialog />
        </Providers>
      </body>
    </html>
  );
}
