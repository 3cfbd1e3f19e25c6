import { expect, test } from "vitest";
import { followRenames, withoutRemoved } from "./references.ts";

const object = (properties) => ({ type: "object", properties });
const schema = ({ room = "room", stops = "stops", place = "place" } = {}) =>
  object({ [room]: {}, [stops]: { type: "array", items: object({ [place]: {}, at: {} }) } });
const tool = (references) => ({ name: "book", parameters: schema(), references });

test.each([
  [{ room: true }, { room: "hall" }, { hall: true }],
  [{ "stops.place": true }, { place: "town" }, { "stops.town": true }],
  [{ "stops.place": true, stops: false }, { stops: "legs" }, { "legs.place": true, legs: false }],
  [{ place: true }, { place: "town" }, { "stops.town": true }],
  [{ place: true, stray: true }, { stops: "legs" }, { place: true, stray: true }],
])("%j follows the rename %j", (references, renames, followed) => {
  expect(followRenames(tool(references), schema(renames))).toEqual(followed);
});

test("a removed parameter takes its entry along, and gives it to no other", () => {
  const saved = tool({ room: true, "stops.place": true, stray: false });
  const parameters = object({ stops: schema().properties.stops });
  const references = followRenames(saved, parameters);
  expect(withoutRemoved({ ...saved, parameters, references }, saved)).toEqual({
    "stops.place": true,
    stray: false,
  });
});
