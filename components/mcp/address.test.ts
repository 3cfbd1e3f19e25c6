import { expect, it } from "vitest";
import { nameForAddress, withScheme } from "./address.ts";

it.each([
  [" localhost:3001/mcp ", "http://localhost:3001/mcp", "local-2"],
  ["[::1]:3001/mcp", "http://[::1]:3001/mcp", "local-2"],
  ["mcp.example.com/mcp", "https://mcp.example.com/mcp", "example"],
  ["http://tools:8080", "http://tools:8080", "tools"],
])("reads %j as %s, named %s", (typed, address, name) => {
  expect(withScheme(typed)).toBe(address);
  expect(nameForAddress(address, ["local"])).toBe(name);
});
