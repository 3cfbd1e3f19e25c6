import type { Files } from "../workspace/schema.ts";

/** A small shopping-cart library, with one change that is not yet committed. */
export const PROJECT_FILES: Files = {
  "README.md": `# Basket

Prices a shopping cart: line totals, discount codes and tax.

Run the tests with \`npm test\`. Tax and currency are set in \`config/settings.json\`.
`,
  "package.json": `{
  "name": "basket",
  "version": "1.4.0",
  "type": "module",
  "scripts": { "test": "vitest run", "build": "tsc" }
}
`,
  "config/settings.json": `{
  "currency": "EUR",
  "taxRate": 0.21,
  "freeShippingFrom": 50
}
`,
  "src/cart.ts": `import { discountFor } from "./discounts.ts";

export type Line = { price: number; quantity: number };

export function total(lines: Line[], code?: string): number {
  const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  // TODO: add tax and shipping
  return Math.round(subtotal * (1 - discountFor(code)) * 100) / 100;
}
`,
  "src/discounts.ts": `const CODES = new Map([["WELCOME10", 0.1]]);

// TODO: let codes expire
export function discountFor(code = ""): number {
  return CODES.get(code) ?? 0;
}
`,
  "tests/cart.test.ts": `import { expect, test } from "vitest";
import { total } from "../src/cart.ts";

test("adds up the lines", () => {
  expect(total([{ price: 4, quantity: 3 }])).toBe(12);
});

test("rounds a discounted total to cents", () => {
  expect(total([{ price: 9.99, quantity: 1 }], "WELCOME10")).toBe(8.99);
});
`,
};

export const CART_DIFF = `--- a/src/cart.ts
+++ b/src/cart.ts
@@ -7,3 +7,3 @@ export function total(lines: Line[], code?: string): number {
   // TODO: add tax and shipping
-  return subtotal * (1 - discountFor(code));
+  return Math.round(subtotal * (1 - discountFor(code)) * 100) / 100;
 }
`;
