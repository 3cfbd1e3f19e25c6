import type { ImportPreview } from "@/lib/api/transfer.ts";
import { readImport } from "@/lib/formats/read-import.ts";
import { readBytes } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route(
  async ({ request }): Promise<ImportPreview> => readImport(await readBytes(request)),
);
