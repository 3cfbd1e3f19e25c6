import type { Failure } from "../formats/failure.ts";
import type { Import } from "../formats/read-import.ts";

/** What a file holds, or why it cannot be read. Like a verdict, either is an answer rather than an error. */
export type ImportPreview = Import | Failure;
