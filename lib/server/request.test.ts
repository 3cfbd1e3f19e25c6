import { expect, test } from "vitest";
import * as z from "zod";
import { parseJsonBody, readBytes } from "./request.ts";

const read = async (body) =>
  parseJsonBody(await readBytes(new Request("http://localhost/", { method: "POST", body })), z.string());

test("a body is read by its byte-order mark, and one in another encoding is refused", async () => {
  expect(await read(Buffer.from('\ufeff"Zürich"', "utf16le"))).toBe("Zürich");
  await expect(read(Buffer.from('"Zürich"', "latin1"))).rejects.toThrow("Send it as UTF-8");
});
