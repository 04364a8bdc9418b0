import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);

test("a first game needs one script, and another screen comes when it is asked for", async () => {
  const player = await visit();
  await player.page.getByRole("grid").waitFor();
  expect(player.parts).toHaveLength(1);
  await player.follow("Settings");
  await player.page.getByLabel("Question marks").waitFor();
  expect(player.parts[1]).toContain("/parts/settings-");
});

test("a screen that a new release has taken away says so, and a reload brings it", async () => {
  const player = await visit();
  await player.page.route("**/parts/settings-*", (route) => route.fulfill({ status: 404 }), {
    times: 1,
  });
  await player.follow("Settings");
  await player.page.getByText("This part of the page could not be loaded.").waitFor();
  await player.button("Reload").click();
  await player.page.getByLabel("Question marks").waitFor();
});

test("a page whose script does not come says so, and offers another try", async () => {
  const player = await visit();
  await player.page.route("**/parts/*", (route) => route.abort(), { times: 1 });
  await player.page.reload();
  await player.page.getByText("The game could not be loaded.").waitFor();
  await player.button("Try again").click();
  await player.page.getByRole("grid").waitFor();
});
