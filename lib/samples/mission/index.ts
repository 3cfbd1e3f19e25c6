import type { Sample } from "../define.ts";

export const MISSION_SAMPLES: Sample[] = [];
