export type { TimedEvent as ToolgateEvent } from "../events/schema.ts";
export { ToolgateError } from "./error.ts";
export type { ToolgateOptions } from "./options.ts";
export type { GuardedModel } from "./versions.ts";
export { withToolgate } from "./with-toolgate.ts";
