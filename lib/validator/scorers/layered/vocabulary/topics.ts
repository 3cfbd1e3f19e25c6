/** What tools act on, and the words that mean it. */
export const TOPICS = {
  // Files and code
  file: "file filesystem fs path filepath filename disk",
  directory: "directory dir folder tree",
  codebase: "codebase workspace repo repository",
  project: "project",
  code: "code script snippet program source",
  python: "python py ipython repl interpreter",
  notebook: "notebook jupyter ipynb",
  javascript: "javascript js node nodejs",
  test: "test unittest",
  diagnostic: "diagnostic lint linter error problem",
  shell: "shell bash terminal sh zsh cmd command powershell pwsh cli commandline subprocess",
  cluster: "kubernetes k8s kubectl cluster",
  process: "process proc pid",
  log: "log console",
  // The web
  web: "web internet www net",
  url: "url uri link website site webpage http https homepage",
  page: "page",
  browser: "browser playwright puppeteer chrome",
  screenshot: "screenshot screencap snapshot",
  news: "news headline",
  // Mail, chat and calendars
  email: "email mail gmail outlook inbox mailbox",
  message: "message msg dm sms",
  chat: "chat conversation thread",
  channel: "channel room",
  notification: "notification alert",
  event: "event meeting appointment",
  calendar: "calendar cal gcal agenda",
  availability: "availability freebusy busy slot",
  reminder: "reminder alarm",
  cron: "cron cronjob scheduler",
  time: "time clock datetime timestamp date now today",
  user: "user human person people member",
  customer: "customer client",
  contact: "contact",
  // Data
  database: "database db sql sqlite postgres postgresql mysql",
  table: "table collection",
  row: "row record entry",
  schema: "schema ddl column",
  document: "document doc documentation",
  knowledge: "knowledge kb knowledgebase rag wiki faq",
  memory: "memory mem",
  note: "note memo notepad",
  spreadsheet: "spreadsheet sheet excel xlsx worksheet",
  image: "image img picture photo pic vision",
  audio: "audio speech voice sound",
  chart: "chart plot diagram visualization",
  settings: "setting config configuration preference option",
  // Work
  ticket: "ticket issue bug incident",
  todo: "todo checklist plan",
  task: "task job",
  agent: "agent subagent worker",
  comment: "comment remark",
  label: "label tag",
  pullrequest: "pullrequest pr mr",
  organization: "organization organisation org",
  question: "question clarification",
  answer: "answer response",
  // Everyday services
  weather: "weather forecast temperature",
  location: "location place geo geocode coordinate",
  math: "math arithmetic expression equation",
  price: "price quote cost",
  stock: "stock ticker",
  currency: "currency forex fx",
  discount: "discount coupon voucher promo",
  order: "order purchase",
  product: "product merchandise",
  booking: "booking reservation",
  application: "application app",
  music: "music song track",
  movie: "movie film",
} as const;

export type Topic = keyof typeof TOPICS;

/** How far a tool about the second topic serves a call about the first, and the reverse where that differs. */
export const RELATED_TOPICS: readonly [Topic, Topic, number, number?][] = [
  ["file", "directory", 0.45],
  ["file", "codebase", 0.7],
  ["code", "file", 0.62, 0.45],
  ["project", "codebase", 0.55],
  ["project", "file", 0.55, 0.3],
  ["file", "document", 0.5],
  ["codebase", "code", 0.7],
  ["codebase", "directory", 0.6],
  ["code", "python", 0.8],
  ["code", "javascript", 0.6],
  ["notebook", "python", 0.7],
  ["notebook", "file", 0.62, 0.3],
  ["web", "url", 0.9],
  ["page", "web", 0.7, 0.5],
  ["url", "page", 0.7],
  ["browser", "web", 0.7, 0.45],
  ["url", "browser", 0.6],
  ["page", "browser", 0.7],
  ["web", "news", 0.5],
  ["email", "message", 0.4],
  ["chat", "message", 0.6],
  ["chat", "channel", 0.6],
  ["notification", "message", 0.5],
  ["event", "calendar", 0.85, 0.7],
  ["event", "booking", 0.6],
  ["reminder", "cron", 0.6],
  ["database", "table", 0.5],
  ["table", "schema", 0.5],
  ["document", "knowledge", 0.7],
  ["memory", "knowledge", 0.7],
  ["memory", "note", 0.6],
  ["todo", "task", 0.65],
  ["task", "ticket", 0.5],
  ["user", "customer", 0.6],
  ["user", "contact", 0.5],
];

/** Words that name no subject of their own: `get_order_details` is `get_order`. */
export const LIGHT_WORDS =
  "json info information detail data content text string str value result item metadata overview current latest recent available existing local simple basic quick full raw single multi multiple batch bulk many one all specific given helper util utility action operation op manager handler engine builtin default custom async semantic smart advanced generic native internal based v1 v2 v3";

/** Words that can be a subject, but more often narrow one down: `get_order_status`, `get_user_by_id`. */
export const GENERAL_WORDS = "status state summary id name query request api service server line range";

/** Words that say nothing at all. */
export const EMPTY_WORDS =
  "a an the of to in into on at by for from with and or as is are be it its this that these those my me your our their some any up out about using used via if when which can will not no you please do";

/** What frameworks and chat templates put around a name. */
export const WRAPPER_WORDS = "tool function func fn functions mcp plugin proxy commentary";

/** The same, when one stands alone between separators: `default_api.read_file`, `read_file:0`. */
export const WRAPPER_SEGMENTS =
  "tools functions api defaultapi assistant toolcall toolcalls functioncall tooluse toolname name action channel analysis final json constrain args arguments unknown undefined null none";
