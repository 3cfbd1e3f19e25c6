import { Catalog } from "./support/catalog.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const STAFF = {
  about: "The directory lists everybody who works at Atlas, with their team and their address. ".repeat(3),
  people: [
    { name: "Nadia Moreau", email: "nadia.moreau@atlas.com" },
    { name: "Nadine Roux", email: "nadine@atlas.com" },
  ],
};
const OFFICE = {
  instructions: `You work for Atlas. ${"Be brief and polite. ".repeat(12)}Copy audit@atlas.com on every refund.`,
  tools: [
    {
      name: "find_email_address",
      description: "Finds a colleague's email address",
      parameters: object({ name: text }),
      behavior: { type: "mock", responses: [{ result: STAFF }] },
    },
    {
      name: "send_email",
      description: "Sends a mail",
      parameters: object({ to: text, cc: text, body: text }),
    },
    {
      name: "book_room",
      description: "Books a room",
      parameters: object({
        room: text,
        user_id: { ...text, description: "Such as 'sara_doe_496'" },
        hours: { type: "number" },
      }),
    },
  ],
  rules: [
    {
      name: "Long bookings",
      tools: ["book_room"],
      when: "has(args.hours) && args.hours > 4",
      action: "ask",
      message: "Over four hours",
    },
  ],
};

/** Starts a run in which the test plays the model, and gives the way to make its calls. */
async function playByHand(page, playground, workspaceId, prompt) {
  await playground.open(workspaceId);
  const dialog = await playground.openModelDialog("By hand");
  await dialog.getByRole("button", { name: "Use this model" }).click();
  await playground.send(prompt);
  const form = page.getByRole("form", { name: "Your reply as the model" });
  let step = 1;
  return async (name, args) => {
    await expect(playground.row(`Step ${step++}`).getByRole("form")).toBeVisible();
    await form.getByLabel("Tool name").fill(name);
    await form.getByLabel("Arguments").fill(JSON.stringify(args));
    await form.getByRole("button", { name: "Send as the model" }).click();
  };
}

test("an invented value has scores and a linked retry, and a reference shows its source", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const call = await playByHand(page, playground, await newWorkspace(OFFICE), "Tell Nadia about the refund");
  const rejected = playground.row("Rejected: send_email");
  await call("send_email", { to: "nadia@example.com" });
  await expect(rejected).toContainText("find_email_address is the likeliest tool to look it up");
  await call("find_email_address", { name: "Nadia" });
  await expect(playground.row("Ran: find_email_address")).toContainText("In answer to send_email");

  await call("send_email", { to: "nadia@atlas.com" });
  const second = rejected.nth(1);
  await expect(second).toContainText("Retry of send_email");
  const best = second.getByRole("list", { name: "Scores" }).getByRole("listitem").first();
  await expect(best.getByRole("button")).toHaveText(/^nadia\.moreau@atlas\.com0\.\d+suggested$/);
  await expect(best).toContainText(/seen in the result of find_email_address: .*Nadia Moreau/);
  await expect(second.getByLabel("Character diff").locator("ins")).toHaveText(".moreau");

  await call("send_email", { to: "nadia.moreau@atlas.com", cc: "audit@atlas.com" });
  const sent = playground.row("Ran: send_email");
  await expect(sent.getByRole("list", { name: "Changed values" })).toHaveText(
    /nadia@atlas\.com.*nadia\.moreau@atlas\.com/,
  );
  const source = sent.getByRole("region", { name: /^Source of/ });
  await sent.getByRole("button", { name: "audit@atlas.com", exact: true }).click();
  await expect(source).toContainText("From the instructions");
  await expect(source).toContainText("You work for Atlas.");
  await sent.getByRole("button", { name: "nadia.moreau@atlas.com", exact: true }).click();
  await expect(source).toContainText("From the result of find_email_address");
  await expect(source.locator("pre")).toHaveText(JSON.stringify(STAFF));
  await expect(source.locator("mark")).toHaveText("nadia.moreau@atlas.com");

  await call("book_room", { room: "Attic", hours: 8 });
  const held = playground.row("Needs approval: book_room");
  await expect(held).toContainText("The rule Long bookings asks for approval. Over four hours");
  await expect(held.getByRole("link")).toHaveAttribute("href", /^\/rules\?w=\w+&rule=Long\+bookings$/);
  await expectAccessible(page);
});

test("a parameter is switched into a reference, and keeps that through a rename", async ({
  page,
  newWorkspace,
}) => {
  const id = await newWorkspace(OFFICE);
  const stored = async () =>
    (await (await page.request.get(`/api/workspaces/${id}`)).json()).tools[2].references;
  const catalog = new Catalog(page);
  await catalog.open(id);
  await catalog.openTool("book_room");
  const switchOf = (name) => catalog.editor.getByRole("switch", { name, exact: true });
  await expect(catalog.editor).toContainText("The parameter 'user_id' gives 'sara_doe_496' as an example.");
  await expect(switchOf("user_id")).toBeChecked();

  await switchOf("room").check();
  await switchOf("user_id").uncheck();
  await switchOf("user_id").check();
  await catalog.field("Parameter name").first().fill("place");
  await expect(switchOf("place")).toBeChecked();
  await catalog.save();
  await expect.poll(stored).toEqual({ place: true });

  await catalog.trial.getByLabel("Arguments", { exact: true }).fill('{"place": "Blue Room"}');
  await catalog.trial.getByLabel("What tools have returned").fill('{"free": ["Blue Lounge", "Attic"]}');
  await catalog.trial.getByRole("button", { name: "Run", exact: true }).click();
  await expect(catalog.trial).toContainText("Nobody gave Blue Room");
  await expect(catalog.trial.getByRole("list", { name: "Scores" })).toContainText("Blue Lounge");
  await expectAccessible(page);

  await catalog.editor.getByRole("button", { name: "Remove place" }).click();
  await catalog.save();
  await expect.poll(stored).toBeUndefined();
});
