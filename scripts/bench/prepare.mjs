// What the suites that use the production server need. It runs from the checkout, not from the compiled copy.
import { ensureChromium } from "../chromium.mjs";
import { build } from "../setup.mjs";

build();
ensureChromium();
