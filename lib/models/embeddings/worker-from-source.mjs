// Under `npm run dev` and in tests, nothing has been compiled, and a thread does not inherit the TypeScript loader.
import { register } from "tsx/esm/api";

register();
await import("./worker.ts");
