/** For each lesson: the prediction that comes true, settings that solve it, and tempting ones that do not. */
export const ANSWERS = {
  "invented-name": { prediction: 2, fix: { feedback: "suggestions" }, decoys: [{ retries: "8" }] },
  silence: { prediction: 1, fix: { threshold: "0.8" }, decoys: [{ threshold: "1" }] },
  "bad-arguments": {
    prediction: 2,
    fix: { enum: "low, normal, high" },
    decoys: [{ unknown: "reject" }, { enum: "high" }, { enum: "low" }],
  },
  forbidden: { prediction: 2, fix: { violation: "retry" }, decoys: [{ allowed: "*" }] },
  "tool-error": { prediction: 1, fix: { template: "It failed: {error}" }, decoys: [{ retries: "8" }] },
  precheck: { prediction: 2, fix: { precheck: "on" }, decoys: [{ retries: "8" }] },
  fallback: { prediction: 1, fix: { retries: "1" }, decoys: [] },
  "approve-once": { prediction: 2, fix: { allowed: "calculate" }, decoys: [{ violation: "retry" }] },
};
