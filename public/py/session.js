const MODULES = ["__init__", "attempt", "bridge", "capture", "execute", "findings", "tools", "validate"];
const LIBRARY = "/opt/python";
const WORKING_DIRECTORY = "/workspace";

/** Installs Toolgate's Python package in an interpreter. `read` gives a file's text by its path from here. */
export async function openSession(pyodide, read) {
  const { FS } = pyodide;
  function put(path, text) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, text);
  }

  const paths = MODULES.map((name) => `toolgate/${name}.py`);
  await Promise.all(paths.map(async (path) => put(`${LIBRARY}/${path}`, await read(path))));
  FS.mkdirTree(WORKING_DIRECTORY);
  FS.chdir(WORKING_DIRECTORY);
  const sys = pyodide.pyimport("sys");
  sys.path.extend([WORKING_DIRECTORY, LIBRARY]);
  // A __pycache__ folder in ./servers would be listed as one of them.
  sys.dont_write_bytecode = true;
  const { attempt } = pyodide.pyimport("toolgate.attempt");

  return {
    mount(files) {
      for (const [path, text] of Object.entries(files)) put(`${WORKING_DIRECTORY}/${path}`, text);
    },
    /** `call` resolves to `{ result }` or `{ error }` as JSON text, which keeps long numbers exact. */
    async run(code, limits, { write, call }) {
      return JSON.parse(await attempt(code, limits.output, limits.result, write, call));
    },
  };
}
