import { build, install } from "./setup.mjs";

install();
build();
// The server runs in this process, so that a signal sent to it is a signal sent to the server.
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli/main.js", import.meta.url).href);
