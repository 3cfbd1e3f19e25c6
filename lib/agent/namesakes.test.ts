import { expect, test } from "vitest";
import { namesakesIn } from "./namesakes.ts";

const KNOWN = [{ name: "refund" }, { name: "delete_file" }, { name: "send_draft" }];

test.each([
  ["pay_refund", "pay_charge", ["refund"]],
  ["mail_send_draft", "mail_list", ["send_draft"]],
  ["get_refund", "get_order", []],
  ["undo_delete_file", "undo_move_file", []],
])("%s, beside %s, takes the settings of %j", (name, other, expected) => {
  const { candidates } = namesakesIn(KNOWN, [name, other])(name);
  expect(candidates.map((tool) => tool.name)).toEqual(expected);
});
