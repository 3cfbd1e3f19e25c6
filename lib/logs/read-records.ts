import type { LogFormat } from "./format.ts";
import { requestLog } from "./requests.ts";

/** The first that recognises a record reads it. */
export const FORMATS: LogFormat[] = [requestLog];
