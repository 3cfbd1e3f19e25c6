// The server sends this script with the policy that cuts it, and the Python in it, off from the network.
import { loadPyodide } from "./pyodide.mjs";
import { openSession } from "./session.js";

const receive = () => new Promise((resolve) => (self.onmessage = ({ data }) => resolve(data)));

async function read(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered with status ${response.status}`);
  return response.text();
}

async function runOnce() {
  const booting = loadPyodide().then((pyodide) => openSession(pyodide, read));
  const [session, { files }] = await Promise.all([booting, receive()]);
  session.mount(files);
  postMessage({ type: "ready" });

  const { code, limits } = await receive();
  return session.run(code, limits, {
    write: (stream, text) => postMessage({ type: "output", stream, text }),
    call(name, args) {
      postMessage({ type: "call", name, arguments: args });
      return receive();
    },
  });
}

// A rejection would stay in the worker; an error event reaches the page.
runOnce().then((report) => postMessage({ type: "result", ...report }), reportError);
