/** For each lesson, tempting settings that do not solve it. */
export const DECOYS = {
  "invented-name": [{ retries: "8" }],
  silence: [{ threshold: "1" }],
  "bad-arguments": [{ unknown: "reject" }, { enum: "high" }, { enum: "low" }],
  "invented-value": [{ refuse: 'args.to.endsWith("@example.com")' }],
  "real-model": [{ lookup: "yes" }, { search: "no" }],
  rule: [
    { refuse: "true" },
    { refuse: "args.amount >= 50" },
    { refuse: "args.amount == 200" },
    { refuse: "args.euros > 50" },
  ],
  forbidden: [{ allowed: "*" }],
  "by-example": [{ exampleThreshold: "0" }],
  "tool-error": [{ retries: "8" }],
  "reading-a-log": [{ enum: "electric" }, { enum: "electric, city, cargo", refuse: "true" }],
  precheck: [{ retries: "8" }],
  "approve-once": [{ violation: "retry" }],
};
