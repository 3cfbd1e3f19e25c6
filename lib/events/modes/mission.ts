import * as z from "zod";
import { event } from "./event.ts";

export const missionOptions = {
  selector: z.enum(["model", "words"]).optional(),
};

export const missionEvents = [event("mission-executed", {})] as const;
