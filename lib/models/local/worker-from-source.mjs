// The process's entry where nothing has been compiled.
import "tsx/esm";

await import("./worker.ts");
