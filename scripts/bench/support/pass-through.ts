// The least that a proxy can do, in a process of its own as the server is. Its argument is the upstream's address.
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((asked, response) => {
  const { method, headers } = asked;
  const sent = request(`${process.argv[2]}${asked.url}`, { method, headers }, (reply) =>
    reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
  );
  asked.pipe(sent);
});
server.listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
process.on("disconnect", () => process.exit());
