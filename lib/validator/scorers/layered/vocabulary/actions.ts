/** What tools do, and the verbs that names and descriptions use for it. A verb may have several senses. */
export const ACTIONS = {
  read: "get read view show fetch retrieve load open display print inspect describe check obtain return provide give see peek access look examine tell extract scrape browse visit download preview watch track monitor poll",
  list: "list enumerate browse",
  search: "search find query lookup look locate seek discover filter scan match retrieve recall research",
  lookUp: "get find lookup query locate recall",
  create:
    "create add new make generate insert register compose build produce draw init initialize initiate submit file place book schedule reserve post",
  write: "write save store put overwrite persist record upsert remember set memorize dump",
  append: "append",
  edit: "edit update modify change patch replace alter amend revise adjust set apply rewrite fix configure reschedule substitute switch transition",
  delete: "delete remove del rm erase drop destroy clear purge unlink trash discard forget wipe",
  move: "move rename relocate transfer",
  copy: "copy duplicate clone",
  run: "run execute exec invoke call eval evaluate perform launch trigger interpret use attempt apply query",
  start: "start begin launch spawn resume play enable activate",
  stop: "stop kill terminate cancel abort halt close shut quit end disable deactivate pause void",
  send: "send post notify publish deliver dispatch say reply respond forward",
  upload: "upload attach import",
  ask: "ask clarify prompt request",
  finish: "finish complete done submit finalize conclude exit terminate end",
  delegate: "delegate handoff hand transfer assign spawn dispatch escalate",
  calculate: "calculate compute calc solve evaluate estimate count predict",
  convert: "convert transform turn",
  analyze: "analyze analyse assess evaluate examine explain",
  summarize: "summarize summarise condense",
  validate: "validate verify check",
  navigate: "navigate goto go visit open browse load",
  click: "click tap",
  type: "type fill enter input",
  wait: "wait sleep pause delay",
  think: "think reflect reason",
  restore: "restore recover undo revert rollback",
  translate: "translate",
  encrypt: "encrypt encode",
  decrypt: "decrypt decode",
  compress: "compress zip",
  subscribe: "subscribe follow watch track",
  unsubscribe: "unsubscribe unfollow",
  approve: "approve accept confirm",
  reject: "reject decline deny",
  merge: "merge combine",
  compare: "compare",
  export: "export",
  sync: "sync synchronize refresh reload",
  restart: "restart reboot reset",
  scroll: "scroll",
  attach: "add apply attach assign",
  manage: "manage handle control",
  // Unlike those above, these are no synonyms of each other.
  other:
    "archive unarchive lock unlock install uninstall upgrade deploy migrate scale refund return exchange pay buy sell withdraw push pull commit rebase fork star unstar mark pin mute dismiss share invite grant revoke ban connect disconnect toggle flush truncate prune press drag hover resize capture checkin checkout",
} as const;

export type Action = keyof typeof ACTIONS;

/** Verbs that are more often nouns, and count as verbs only at the start of a name or a description. */
export const LEADING_ONLY =
  "archive lock zip refund file place book schedule record new type input prompt request match end filter access hand control call post store build return dump draw go use turn reason research preview transfer press track switch count scale exchange push pull commit fork star pin share invite transition poll monitor";

/** Those of them that are verbs at the end of a name too, when it has no other: `browser_type`. */
export const ALSO_TRAILING = "type press call post store build push pull commit";

/** How well a tool that does the second serves a call that wants the first. Unlisted pairs conflict. */
export const NEAR_ACTIONS: Partial<Record<Action, Partial<Record<Action, number>>>> = {
  read: { list: 0.46, search: 0.49, calculate: 0.7, navigate: 0.45, analyze: 0.49 },
  list: { read: 0.49, search: 0.6 },
  search: { list: 0.66, read: 0.44 },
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
  calculate: { read: 0.6, run: 0.44 },
  analyze: { read: 0.45, summarize: 0.49 },
  navigate: { read: 0.55 },
};

/** Actions that only read. A name with no verb more likely means one of these. */
export const READING = "read list search lookUp calculate analyze summarize validate compare";

/** Verbs of no action above, which may open the description of a tool that serves a read. */
export const INFORMING =
  "determine identify detect measure explore gather collect report recommend suggest recognize classify forecast parse yield drive operate automate";

/** Actions that may or may not change something. All that are in neither list write. */
export const NEUTRAL = "run navigate scroll ask think wait convert translate export";

/** Actions that are done to information itself, as in `update_status` and `clear_history`. */
export const CHANGING = "create write append edit delete restore restart send manage";

/** Verbs of other actions that are too. */
export const SWITCHING = "toggle mark flush truncate prune enable disable";

/** To open one of these is to create it. */
export const CREATED_BY_OPENING = "issue ticket pr pullrequest case account position";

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
