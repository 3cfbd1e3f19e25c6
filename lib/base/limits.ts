/** The sizes past which input is refused. */
export const LIMITS = {
  requestBytes: 20 * 1024 * 1024,
  /** An export to the OTLP receiver, once it is decompressed. The specification recommends this size. */
  otlpBytes: 64 * 1024 * 1024,
  tools: 20_000,
  rules: 1_000,
  examplesPerIntent: 500,
  /** This and the next are for all of a workspace's intent rules together. */
  examples: 10_000,
  exampleCharacters: 500_000,
  /** Also how much of a message is compared with the examples. */
  exampleLength: 2_000,
  /** In one request to the server. */
  classifiedMessages: 10_000,
  embeddedTexts: 1_000,
  ruleTests: 500,
  ruleTestHistory: 100,
  cases: 100_000,
  savedMessages: 10_000,
  savedMessageLength: 10_000,
  acceptableTools: 100,
  knownValuesPerCase: 50,
  argumentBytes: 1024 * 1024,
  nesting: 64,
  steps: 25,
  workflowSteps: 10_000,
  toolNameLength: 1024,
  scoredNameLength: 256,
  /** How long the proxy may hold a reply for approvals. */
  approvalWaitSeconds: 3_600,
} as const;
