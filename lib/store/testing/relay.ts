import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A way to a test's database that can be cut or stalled, as if its server had gone away or hung, and mended. */
export async function relayTo(databaseUrl) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set();
  let isCut = false;
  let stalled: (() => void)[] | undefined;
  const server = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(Number(port || 5432), hostname.replace(/^\[|\]$/g, ""));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("error", () => {}).on("close", () => to.destroy());
      from.on("data", (data) => (stalled ? stalled.push(() => to.write(data)) : to.write(data)));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    cut,
    stall() {
      stalled = [];
    },
    mend() {
      isCut = false;
      for (const write of stalled ?? []) write();
      stalled = undefined;
    },
  };
}
