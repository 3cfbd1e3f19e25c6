import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createValidator } from "../../index.ts";
import { editDistance } from "./spelling.ts";

const takes = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, {}])),
  required: names,
});

const TOOLS = [
  {
    name: "read_file",
    description: "Read the contents of a file",
    group: "files",
    parameters: takes("path"),
  },
  { name: "edit_file", description: "Replace a passage in a file", group: "files" },
  { name: "search_files", description: "Search for files by name or content", group: "files" },
  { name: "list_directory", description: "List the entries of a directory", group: "files" },
  { name: "git_status", description: "Show the working tree status", group: "git" },
  { name: "terminal", description: "Run a command in the shell" },
  { name: "web_search", description: "Search the web", group: "web" },
  { name: "fetch_url", description: "Download a page", group: "web", parameters: takes("url") },
  { name: "mcp__tracker__create_issue", description: "Open an issue" },
  { name: "add_calendar_event", description: "Put an event in the calendar" },
  { name: "lock_door", description: "Lock a door" },
  { name: "celsius_to_fahrenheit" },
  { name: "clarify", description: "Ask the user a question" },
  { name: "load_skill", description: "Load a skill's instructions" },
  { name: "computer", parameters: { properties: { action: { enum: ["left_click", "zoom"] } } } },
];

const validatorWith = (policy = {}, tools = TOOLS) => createValidator({ tools, policy });
const first = (name, context, policy) => validatorWith(policy).suggest(name, context)[0];

describe.each([
  ["case and separators", { ReadFile: "read_file", "read-file": "read_file", " READ FILE\n": "read_file" }],
  [
    "wrappers",
    { ReadFileTool: "read_file", "functions.read_file:0": "read_file", functionsterminal2: "terminal" },
  ],
  [
    "words around a name",
    { copilot_readFile: "read_file", terminal_ide: "terminal", call_git_status_1: "git_status" },
  ],
  ["namespaces", { "fs/read_file": "read_file", create_issue: "mcp__tracker__create_issue" }],
  [
    "repeats",
    {
      read_fileread_file: "read_file",
      "terminal terminal terminal": "terminal",
      git_statusgit_st: "git_status",
    },
  ],
  ["two names run together", { git_statusread_file: "git_status" }],
  [
    "leaked markup and arguments",
    {
      "read_file<|channel|>commentary": "read_file",
      "<tool_call>git_status": "git_status",
      'read_file(path="a")': "read_file",
      "print(default_api.edit_file": "edit_file",
      "I'll look at it now.git_status": "git_status",
      "terminal ls -la": "terminal",
      '{"name": "fetch_url", "arguments"': "fetch_url",
    },
  ],
  [
    "typos",
    {
      git_staus: "git_status",
      raed_file: "read_file",
      lisst_directroy: "list_directory",
      gitstaus: "git_status",
    },
  ],
  [
    "tense and abbreviation",
    { editing_file: "edit_file", add_cal_event: "add_calendar_event", git_stat: "git_status" },
  ],
  ["word order", { file_read: "read_file", search_web: "web_search" }],
  [
    "synonyms",
    {
      view_file: "read_file",
      list_folder: "list_directory",
      open_ticket: "mcp__tracker__create_issue",
      create_ticket: "mcp__tracker__create_issue",
      schedule_meeting: "add_calendar_event",
      webfetch: "fetch_url",
    },
  ],
  [
    "other agents' tools",
    {
      bash: "terminal",
      str_replace: "edit_file",
      grep: "search_files",
      ls: "list_directory",
      "repo_browser.search": "search_files",
      "code_browser.search": "search_files",
      "browser.search": "web_search",
    },
  ],
  ["descriptions", { ask_user: "clarify", execute_command: "terminal" }],
  ["what a tool hosts", { npm: "terminal", "release-notes": "load_skill", left_click: "computer" }],
])("it sees through %s", (_, expected) => {
  test.each(Object.entries(expected))("%j is %s", (called, tool) => {
    expect(first(called)).toMatchObject({
      name: tool,
      reasons: expect.arrayContaining([expect.any(String)]),
    });
  });
});

test.each([
  "send_email",
  "delete_file",
  "unlock_door",
  "git_push",
  "close_issue",
  "get_weather",
  "",
  "<|channel|>commentary",
])("it is silent on %j", (called) => expect(first(called)).toBeUndefined());

test("a call's verb finds the tool that has it for a noun, if that tool does the deed", () => {
  const tools = [
    { name: "issue_refund", description: "Refund a payment" },
    ...["create_deployment", "get_export", "create_list", "create_flight_booking"].map((name) => ({ name })),
  ];
  const suggested = (called) => validatorWith({}, tools).suggest(called)[0]?.name;
  expect(["refund_order", "deploy_app"].map(suggested)).toEqual(["issue_refund", "create_deployment"]);
  expect(["export_users", "list_users", "book_table"].filter(suggested)).toEqual([]);
});

const toolsOf = (list) =>
  list.split("; ").map((each) => {
    const [name, description] = each.split(": ");
    return { name, description };
  });
const suggestedAmong = (list, called, policy) =>
  validatorWith(policy, toolsOf(list))
    .suggest(called)
    .map(({ name }) => name);

test.each([
  ["hub_list_sites", "hub_get_sites; hub_get_site_health; hub_manage_site"],
  ["get_customer", "find_customer; create_customer"],
  ["create_page", "API-post-page; API-patch-page; API-get-users"],
  ["get_article", "search-server_get_article; get_author"],
  ["wiki_search_pages", "wiki_search; wiki_get_user; wiki_get_space"],
  ["search_pubmed", "pubmed_search_articles; search_patents"],
  ["search-queries", "list-queries; list-dashboards"],
  ["save_user_prefs", "save_user_preferences; save_user"],
  ["list_funcs", "list_functions; list_imports"],
  ["get_weather_by_city", "get_current_weather; get_city"],
  ["read_file", "str_replace_editor: View, create and edit files; finish"],
  ["query", "execute_sql; list_schemas"],
  ["multiply", "calculator; web_search"],
  ["turn_image_to_pdf", "convert_image_to_pdf; convert_pdf_to_image"],
  ["updte_order_status", "update_order_status; cancel_order"],
  ["sculpture.reate", "sculpture.create; get_rate"],
  ["final_result", "final_answer"],
  ["get_species", "species_lens: Identifies the species in a photo"],
  ["get_viewport", "get_viewport_image: Capture the viewport"],
  ["emailInvoice", "sendInvoice: Email an invoice; createInvoice"],
  ["st_status", "set_status"],
  ["alarm_amr", "alarm_arm: Arm the alarm"],
  ["payuot", "payout: Transfers funds"],
  ["clear_history", "delete_history; get_history"],
  ["order_change_status", "update_order_status; get_order_status"],
  ["refund_status", "get_refund_status; create_refund"],
  ["latest_release", "get_latest_release; create_release"],
  ["get_weather", "weather: Returns the forecast"],
  ["read_document", "open_document"],
  ["open_blinds", "cover_open: Open blinds or a garage door"],
  ["shopping_list_add", "add_to_shopping_list; get_shopping_list"],
  ["turn_lights_off", "light_turn_off; light_turn_on"],
  ["cancel_payment", "void_payment; create_payment"],
  ["add_voucher", "apply_coupon; list_coupons"],
  ["read_notebook", "Read: Read a file; NotebookEdit: Replace a cell in a notebook"],
  ["default_api.create_issue", "mcp__jira__create_issue"],
  ["mcp__server__create_issue", "mcp__jira__create_issue"],
  ["mcp__jira-cloud__create_issue", "mcp__jira__create_issue"],
  ["mcp__atlassian__create_issue", "mcp__jira__create_issue; mcp__github__create_issue"],
  ["mcp__gh__create_issue", "mcp__github__create_issue; mcp__jira__create_issue"],
  ["mcp__githbu__create_issue", "mcp__github__create_issue"],
  ["mcp__fs__read_file", "mcp__filesystem__read_file"],
  ["mcp__github__create_issue", "create_issue"],
  ["mcp__github__create_issue", "mcp__work__create_issue: Create a GitHub issue"],
  ["mrak_all_as_read", "mark_all_as_read; list_notifications"],
])("for %s it prefers the first of %s", (called, list) => {
  expect(suggestedAmong(list, called)[0]).toBe(toolsOf(list)[0].name);
});

test("a command and its tool's noun find that tool", () => {
  const tools = [{ name: "issue_read", parameters: { properties: { method: { enum: ["get_comments"] } } } }];
  expect(validatorWith({}, tools).suggest("get_issue_comments")[0].name).toBe("issue_read");
});

test.each([
  ["a verb", "get_gold_analysis", "get_crypto_analysis"],
  ["a verb", "update_status", "update_seat"],
  ["a verb", "todo_write", "write: Write a file"],
  ["a prefix", "hub_get_firmware", "hub_get_sites; hub_get_roles; hub_get_alerts"],
  ["a prefix", "git", "git_status; git_add; git_log"],
  ["a prefix", "git_blame", "git_status; git_diff; git_log"],
  ["a verb and a parent", "list_issue_types", "list_issue_fields; create_issue"],
  ["a verb and a head", "update_issue_title", "update_page_title; update_issue_body"],
  ["a container", "delete_file", "delete_repository"],
  ["a synonym that the catalog tells apart", "get_label", "get_tag; list_tags; list_labels; create_label"],
  ["words in the opposite roles", "pdf_to_image", "image_to_pdf"],
])("sharing %s is not enough: %s among %s", (_, called, list) => {
  expect(suggestedAmong(list, called)).toEqual([]);
});

test.each([
  ["list_sites", "manage_site; hub_manage_site_collection: Manage site collections"],
  ["get_configuratoin", "set_configuration"],
  ["order_status", "cancel_order; update_order_status"],
  ["get_user", "get_or_create_user; ban_user; evict_user; onboard_user: Onboard a user"],
  ["get_order_items", "return_order_items"],
  ["get_ticket", "open_ticket"],
  ["check_booking", "confirm_booking; check_in_booking"],
  ["get_payment", "capture_payment"],
  ["query_payroll", "run_payroll"],
  ["list_scans", "schedule_scan: Schedule a scan"],
  ["list_notifications", "mark_notifications_read"],
  ["search_memory", "memory: Store notes"],
  ["is_door_locked", "lock_door; unlock_door"],
  ["is_door_open", "open_door"],
  ["light_is_on", "light_turn_on; turn_light_on"],
  ["who_approved_request", "approve_request"],
  ["user_exists", "create_user"],
  ["door_locked", "lock_door"],
  ["door_lock_status", "lock_door"],
  ["refundStatus", "createRefund; refund"],
  ["refund.details", "refund; create_refund"],
  ["status_of_transfer", "transfer; create_transfer"],
  ["upload_progress_v2", "upload_file; upload"],
  ["payout_history", "payout: Transfers funds"],
  ["payout_details", "payout: Transfers funds"],
  ["subscription_details", "updateSubscription; cancelSubscription"],
  ["account_balance", "update_account_balance"],
  ["current_temperature", "climate_set_temperature"],
  ["latest_deploy", "deploy; create_deployment"],
  ["subscription_by_id", "updateSubscription"],
  ["subscriptions", "updateSubscription"],
  ["issue_comments", "add_issue_comment"],
  ["TodoList", "TodoWrite"],
  ["crm_contact_get_by_id", "crm_contact_update_by_id"],
  ["monitor_subscription", "update_subscription"],
  ["alarm_status", "alarm_arm: Arm the security alarm; alarm_silence: Silences alarm sounds"],
  ["invoice_status", "reconcile_invoice_status: Reconcile an invoice; invoice: Bill a customer"],
  ["get_shopping_list", "shopping_list_add"],
  ["check_user", "verify_user: Mark a user as verified"],
])("at no threshold is %s steered to %s", (called, list) => {
  expect(suggestedAmong(list, called, { threshold: 0, weights: { verbs: 0 } })).toEqual([]);
});

test.each([
  ["mcp__github__create_issue", "mcp__jira__create_issue; mcp__gitlab__create_issue"],
  ["github_create_issue", "jira_create_issue; create_issue: Create a Jira issue"],
  ["send_slack_message", "send_discord_message"],
  ["mcp__mysql__query", "mcp__postgres__query"],
  ["mcp__staging__restart_app", "mcp__production__restart_app"],
])("%s names another product or server than %s", (called, list) => {
  expect(suggestedAmong(list, called, { threshold: 0 })).toEqual([]);
});

test("it says why, also of a tool that it rules out", () => {
  expect(first("view_folder", {}, { threshold: 0 }).reasons).toContain("'folder' is like 'directory'");
  const { candidates } = validatorWith().rank("delete_file");
  expect(candidates.find(({ name }) => name === "edit_file").reasons).toEqual([
    "shares 'file'",
    "'delete' conflicts with 'edit'",
  ]);
  expect(candidates).toHaveLength(TOOLS.length);
  expect(validatorWith({}, toolsOf("manage_site")).rank("list_sites").candidates[0]).toMatchObject({
    score: 0,
    reasons: expect.arrayContaining(["the call only reads, and this tool may write"]),
  });
});

test("arguments break a tie, and stand in for a name that says nothing", () => {
  const tools = [
    { name: "search_people", parameters: takes("surname") },
    { name: "search_places", parameters: takes("city") },
  ];
  const { check } = validatorWith({}, tools);
  expect(check({ name: "search", arguments: '{"city": "Oslo"}' }).suggestions[0].name).toBe("search_places");
  expect(check({ name: "search", arguments: { surname: "Ek" } }).suggestions[0].name).toBe("search_people");
  expect(first("", { arguments: { url: "https://example.com" } }).name).toBe("fetch_url");
});

test("recent calls break a near tie, by tool and by group, and decide nothing else", () => {
  expect(first("search", { succeeded: ["web_search"] }).name).toBe("web_search");
  expect(first("search", { succeeded: ["fetch_url"] }).name).toBe("web_search");
  expect(first("search", { succeeded: ["read_file"] })).toMatchObject({
    name: "search_files",
    reasons: expect.arrayContaining(["its group, files, was used lately"]),
  });
  expect(first("search_web", { succeeded: Array(20).fill("search_files") }).name).toBe("web_search");
});

test("recent calls lift no tool over the threshold", () => {
  const { score } = first("view_folder");
  const context = { succeeded: Array(20).fill("list_directory") };
  expect(first("view_folder", context).score).toBeGreaterThan(score);
  expect(first("view_folder", context, { threshold: score, weights: { usage: 2 } })).toBeUndefined();
});

test.each([
  ["typos", "git_staus", {}],
  ["synonyms", "create_ticket", {}],
  ["descriptions", "working_tree", {}],
  ["arguments", "", { arguments: { url: "x" } }],
])("with no weight on %s, %j finds nothing", (weight, called, context) => {
  expect(first(called, context)).toBeDefined();
  expect(first(called, context, { weights: { [weight]: 0 } })).toBeUndefined();
});

test("with no weight on verbs or usage, conflicts and recent calls do not count", () => {
  expect(first("delete_file", {}, { weights: { verbs: 0 } })).toBeDefined();
  expect(first("search", { succeeded: ["read_file"] }, { weights: { usage: 0 } })).toEqual(first("search"));
});

test("an intent's own threshold applies under it alone", () => {
  const intents = [{ name: "strict", patterns: ["careful"], allowedTools: ["*"] }];
  const { suggest, rank } = createValidator({
    tools: TOOLS,
    intents,
    policy: { intentThresholds: { strict: 0.95 } },
  });
  expect(suggest("git_staus", { objective: "be careful" })).toEqual([]);
  expect(rank("git_staus", { objective: "be careful" }).threshold).toBe(0.95);
  expect(suggest("git_staus", { objective: "go on" })[0].name).toBe("git_status");
});

test("the short list agrees with the full ranking, whatever the catalog's order", () => {
  const word = fc.constantFrom(
    ...TOOLS.flatMap(({ name }) => name.split(/_+/)),
    "get",
    "flie",
    "<|end|>",
    "tool",
    "é",
  );
  const name = fc
    .tuple(fc.array(word, { maxLength: 4 }), fc.constantFrom("_", ".", "", " "))
    .map(([words, glue]) => words.join(glue));
  const context = fc.record({
    arguments: fc.constantFrom({}, { path: "a" }),
    succeeded: fc.constantFrom([], ["web_search"]),
  });
  const [forward, backward] = [validatorWith(), validatorWith({}, TOOLS.toReversed())];
  fc.assert(
    fc.property(name, context, (called, given) => {
      const scored = (list) => list.map(({ name, score }) => [name, score.toFixed(9)]);
      const { candidates, threshold } = forward.rank(called, given);
      const expected = scored(candidates.filter(({ score }) => score > threshold).slice(0, 3));
      expect(candidates.every(({ score }) => score >= 0 && score <= 1)).toBe(true);
      expect(scored(forward.suggest(called, given))).toEqual(expected);
      expect(scored(backward.suggest(called, given))).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["status", "status", 0],
  ["staus", "status", 1],
  ["stauts", "status", 1],
  ["tsatsu", "status", 2],
])("from %s to %s is %i edits", (from, to, edits) => expect(editDistance(from, to, 3)).toBe(edits));
