import { install, runBin } from "./setup.mjs";

install();
runBin("tsx", "tsx", ["scripts/model/check.ts"]);
