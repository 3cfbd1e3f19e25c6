import type { Sample } from "../define.ts";

export const CODE_SAMPLES: Sample[] = [];
