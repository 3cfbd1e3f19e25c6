import { expect, test } from "vitest";
import { apiUrl } from "./api.ts";

test("each path parameter stays one segment", () => {
  const params = { id: "a/b?c#d %é", approvalId: "{id}$&" };
  expect(apiUrl("POST", "/api/runs/{id}/approvals/{approvalId}", { params })).toBe(
    "/api/runs/a%2Fb%3Fc%23d%20%25%C3%A9/approvals/%7Bid%7D%24%26",
  );
});

test("a query keeps empty text and zero, and leaves out what is undefined", () => {
  expect(apiUrl("GET", "/api/runs", { query: { q: "a&b=c+d", name: "", model: undefined } })).toBe(
    "/api/runs?q=a%26b%3Dc%2Bd&name=",
  );
  expect(apiUrl("GET", "/api/runs/{id}/events", { params: { id: "r" }, query: { after: 0 } })).toBe(
    "/api/runs/r/events?after=0",
  );
  expect(apiUrl("GET", "/api/runs", { query: { q: undefined } })).toBe("/api/runs");
});
