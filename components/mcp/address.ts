const LOCAL = /^(?:localhost|[\d.]+|\[.*\])(?:[:/]|$)/i;

/** An address as people type it: `localhost:3001/mcp` means HTTP, and a public name HTTPS. */
export function withScheme(typed: string): string {
  const address = typed.trim();
  return address.includes("://") ? address : `${LOCAL.test(address) ? "http" : "https"}://${address}`;
}

/** A short name that no other server has: `mcp.example.com` gives `example`. */
export function nameForAddress(address: string, taken: readonly string[]): string {
  const host = URL.canParse(address) ? new URL(address).hostname : "localhost";
  const base = LOCAL.test(host) ? "local" : host.split(".").slice(-2)[0] || "server";
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}-${count}`;
  return name;
}
