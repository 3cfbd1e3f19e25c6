import type { Sample } from "../define.ts";

export const WORKFLOW_SAMPLES: Sample[] = [];
