import type { Ending } from "../events/schema.ts";
import type { Decider } from "../simulation/decide.ts";
import type { RunContext } from "./context.ts";

/**
 * What a mode puts into the one loop of propose, check, feed back and retry. A mode keeps no state: each
 * of these reads the timeline, and records events. An event that waits for someone pauses the loop.
 */
export type Mode = {
  /** Takes what has been proposed as far as it can go. It is called before the first step too. */
  settle(run: RunContext): Promise<void>;
  /** Why the run is over, once it is settled; `undefined` gives the model another step. */
  ending(run: RunContext): Ending | undefined;
  propose(run: RunContext): Promise<void>;
  /** How the simulated model replies, where the mode asks for something other than calls. */
  simulate?: Decider;
};
