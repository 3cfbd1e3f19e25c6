/** What tools do, and the verbs that names and descriptions use for it. A verb may have several senses. */
export const ACTIONS = {
  read: "get read view show fetch retrieve load open display print inspect describe check obtain return provide give see peek pull access look examine tell extract scrape browse visit download preview watch",
  list: "list enumerate browse",
  search: "search find query lookup look locate seek discover filter scan match retrieve recall research",
  create:
    "create add new make generate insert register compose build produce draw init initialize initiate submit file place book schedule reserve",
  write: "write save store put overwrite persist record upsert remember set memorize dump",
  append: "append",
  edit: "edit update modify change patch replace alter amend revise adjust set apply rewrite fix configure reschedule substitute",
  delete: "delete remove del rm erase drop destroy clear purge unlink trash discard forget wipe",
  move: "move rename relocate transfer",
  copy: "copy duplicate clone",
  run: "run execute exec invoke call eval evaluate perform launch trigger interpret use",
  start: "start begin launch spawn resume enable activate",
  stop: "stop kill terminate cancel abort halt close shut quit end disable deactivate pause",
  send: "send post notify publish deliver dispatch say reply respond forward",
  upload: "upload attach import",
  ask: "ask clarify prompt request",
  finish: "finish complete done submit finalize conclude exit terminate end",
  delegate: "delegate handoff hand transfer assign spawn dispatch escalate",
  calculate: "calculate compute calc solve evaluate estimate",
  convert: "convert transform turn",
  analyze: "analyze analyse assess evaluate examine",
  summarize: "summarize summarise condense",
  validate: "validate verify check confirm",
  navigate: "navigate goto go visit open browse load",
  click: "click tap",
  type: "type fill enter input",
  wait: "wait sleep pause delay",
  think: "think reflect reason",
  archive: "archive",
  restore: "restore recover undo revert rollback",
  translate: "translate",
  encrypt: "encrypt encode",
  decrypt: "decrypt decode",
  compress: "compress zip",
  subscribe: "subscribe follow",
  unsubscribe: "unsubscribe unfollow",
  lock: "lock",
  unlock: "unlock",
  approve: "approve accept",
  reject: "reject decline deny",
  install: "install",
  deploy: "deploy",
  merge: "merge combine",
  compare: "compare",
  export: "export",
  sync: "sync synchronize refresh reload",
  restart: "restart reboot reset",
  refund: "refund",
  scroll: "scroll",
  manage: "manage handle control drive",
} as const;

export type Action = keyof typeof ACTIONS;

/** Verbs that are more often nouns, and count as verbs only at the start of a name or a description. */
export const LEADING_ONLY =
  "archive lock zip refund file place book schedule record new type input prompt request match end filter access hand control drive call post store build access return dump draw go use turn reason research preview transfer";

/** Those of them that are verbs at the end of a name too, when it has no other: `browser_type`. */
export const ALSO_TRAILING = "type call post store build";

/** How well a tool that does the second serves a call that wants the first. Unlisted pairs conflict. */
export const NEAR_ACTIONS: Partial<Record<Action, Partial<Record<Action, number>>>> = {
  read: { list: 0.46, search: 0.49, calculate: 0.7, navigate: 0.45, analyze: 0.49 },
  list: { read: 0.49, search: 0.6 },
  search: { list: 0.66, read: 0.48 },
  create: { write: 0.88, append: 0.55, send: 0.55, start: 0.6 },
  write: { create: 0.85, edit: 0.46, append: 0.46, send: 0.49 },
  append: { write: 0.6, edit: 0.6, create: 0.55 },
  edit: { write: 0.48 },
  delete: { stop: 0.49 },
  stop: { delete: 0.55 },
  run: { start: 0.7, calculate: 0.6 },
  start: { run: 0.7, create: 0.6 },
  send: { create: 0.55, write: 0.49, ask: 0.45 },
  upload: { create: 0.49, write: 0.49 },
  calculate: { read: 0.6, run: 0.49 },
  analyze: { read: 0.45, summarize: 0.49 },
  navigate: { read: 0.55 },
};

/** Actions that change nothing. A name with no verb more likely means one of these. */
export const HARMLESS: readonly Action[] = [
  "read",
  "list",
  "search",
  "calculate",
  "analyze",
  "think",
  "convert",
];

/** What a verb on its own is about, in the tools of agents. */
export const USUAL_OBJECTS: Record<string, string> = {
  file: "read view open write save create edit patch replace insert append modify find",
  directory: "list",
  web: "fetch browse visit scrape download navigate goto",
  shell: "run exec execute",
  math: "calculate calc compute",
  user: "ask clarify",
  memory: "remember recall memorize forget",
  agent: "delegate spawn",
};
