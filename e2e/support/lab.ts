import { expect } from "@playwright/test";

export const lineOf = (page) => page.getByRole("slider", { name: "Threshold line" });

/** Presses the line and moves it, without letting go. */
export async function dragTo(page, threshold) {
  const line = lineOf(page);
  const [grip, plot] = [await line.boundingBox(), await line.locator("..").boundingBox()];
  await page.mouse.move(grip.x + grip.width / 2, grip.y + 12);
  await page.mouse.down();
  await page.mouse.move(
    plot.x + (plot.width * threshold) / Number(await line.getAttribute("aria-valuemax")),
    grip.y + 40,
    { steps: 8 },
  );
  await expect(line).toHaveAttribute("aria-valuenow", String(threshold));
}
