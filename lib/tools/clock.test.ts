import { expect, test } from "vitest";
import { readClock } from "./clock.ts";

const now = new Date("2024-02-29T15:04:05Z");

test("gives the date and time in a zone", () => {
  expect(readClock("Asia/Tokyo", now)).toMatchObject({
    result: { time: "00:04:05", date: "2024-03-01", weekday: "Friday", utc: "2024-02-29T15:04:05.000Z" },
  });
});

test("refuses a zone that does not exist", () => {
  expect(readClock("Atlantis", now)).toMatchObject({ ok: false, error: expect.stringContaining("Atlantis") });
});
