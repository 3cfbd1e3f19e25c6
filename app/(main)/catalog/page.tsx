import type { Metadata } from "next";
import { CatalogScreen } from "@/components/catalog/catalog-screen.tsx";

export const metadata: Metadata = { title: "Catalog" };

export default function Page() {
  return <CatalogScreen />;
}
