export type Effect = "read" | "write";
export type Verb = { meaning: string; effect: Effect };

/** Common verbs of tool names. Those on one line mean the same. */
const LINES: Record<Effect, string[]> = {
  read: [
    "get fetch retrieve read load show view describe inspect",
    "list enumerate browse",
    "search find query lookup",
    "check verify validate",
    "calculate calc compute",
    "download",
    "count",
  ],
  write: [
    "create add insert make",
    "update edit modify change patch set",
    "write save store put",
    "delete remove drop destroy erase purge clear",
    "send post publish submit",
    "run execute exec invoke",
    "start launch",
    "stop kill terminate cancel",
    "move rename",
    "buy purchase",
    "upload",
    "append",
    "merge",
    "reset",
    "enable",
    "disable",
  ],
};

export const VERBS: ReadonlyMap<string, Verb> = new Map(
  (["read", "write"] as const).flatMap((effect) =>
    LINES[effect].flatMap((line) =>
      line.split(" ").map((word) => [word, { meaning: line, effect }] as const),
    ),
  ),
);
