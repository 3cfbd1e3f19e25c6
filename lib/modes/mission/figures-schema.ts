import * as z from "zod";
import { auditRecordSchema } from "./events.ts";

export const rateSchema = z.object({ hits: z.int(), size: z.int() });

export const figuresSchema = auditRecordSchema.pick({ selector: true, model: true, injected: true }).extend({
  total: z.int(),
  mocked: z.int(),
  /** Of the tools selected under each intent, how many it allows. */
  accuracy: z.array(rateSchema.extend({ intent: z.string().nullable() })),
  /** Of the selections in each band of confidence, how many succeeded. */
  confidence: z.array(rateSchema.extend({ from: z.number(), to: z.number() })),
  /** The commonest first. `size` is the number of selections under the intent. */
  mismatches: z.array(rateSchema.extend({ intent: z.string().nullable(), tool: z.string() })),
});
