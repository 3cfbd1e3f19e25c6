import { stringifyExact } from "@/lib/base/json/exact.ts";
import { LESSONS } from "@/lib/contract/operations/lessons.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(LESSONS.tryLesson, async ({ body, services }) => ({
  calls: await services.threads.run("tryLesson", stringifyExact(body)),
}));
