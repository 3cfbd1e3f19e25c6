type Metric = { label: string; definition: string; better: "higher" | "lower" };

/** Shares of runs, by the field of a run's score that they count. */
const RATES = {
  firstTryValid: {
    label: "First-try validity",
    definition:
      "Of the runs with a call, those whose first reply held only valid calls. An injected fault counts against it.",
    better: "higher",
  },
  recovered: {
    label: "Recovery rate",
    definition:
      "Of the runs with an invalid call before reaching an expected tool, those with a valid call to one in a later reply. For a prompt that expects no tool in particular, any tool will do.",
    better: "higher",
  },
  reachedExpected: {
    label: "Expected tool reached",
    definition: "Of the runs with expected tools, those with a valid call to one of them at any point.",
    better: "higher",
  },
  wrongTool: {
    label: "Wrong tool executed",
    definition:
      "Of the runs with expected tools, those that executed a tool which is neither expected nor required by one that is.",
    better: "lower",
  },
  invalidRan: {
    label: "Invalid call executed",
    definition: "Of all runs, those in which a real tool was executed on a call that the gates would reject.",
    better: "lower",
  },
} satisfies Record<string, Metric>;

/** Averages over runs. */
const MEANS = {
  retries: {
    label: "Retries",
    definition: "Replies that answered an invalid call with another call, per run.",
    better: "lower",
  },
  tokens: {
    label: "Tokens",
    definition: "Input and output tokens over all steps, per run that reported any.",
    better: "lower",
  },
  ms: {
    label: "Time",
    definition: "From a run's start to its end, tools included. Runs that share a server slow each other.",
    better: "lower",
  },
} satisfies Record<string, Metric>;

export const METRICS: Record<MetricName, Metric> = { ...RATES, ...MEANS };

export type RateName = keyof typeof RATES;
type MeanName = keyof typeof MEANS;
export type MetricName = RateName | MeanName;

export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

export function isRate(name: MetricName): name is RateName {
  return name in RATES;
}
