import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

/** The tests that download a model, which `npm test` leaves out. */
export default defineConfig(base, { testDir: ".", testMatch: "*.real.ts", timeout: 300_000 });
