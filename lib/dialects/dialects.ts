import { chat } from "./chat/dialect.ts";
import type { Dialect } from "./dialect.ts";
import { messages } from "./messages/dialect.ts";
import { responses } from "./responses/dialect.ts";

export const DIALECTS = [chat, responses, messages];

/** The dialect whose requests go to this path under a base URL. */
export const dialectAt = (path: string): Dialect | undefined => DIALECTS.find((each) => each.path === path);

/** The dialect of a request that was sent to this address. */
export const dialectOfUrl = (url: string): Dialect | undefined =>
  DIALECTS.find(({ path }) => url.endsWith(path));
