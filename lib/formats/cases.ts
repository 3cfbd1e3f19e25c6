export { exportCasesCsv } from "./cases/csv.ts";
export { readCases } from "./cases/read.ts";
export { exportRegression, type Regression } from "./cases/regression-file.ts";
