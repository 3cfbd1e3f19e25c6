import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, install, ROOT } from "./setup.mjs";

// As `prepare` this also runs at the end of an install, which must not start another.
if (!existsSync(join(ROOT, "node_modules"))) install();
build();
