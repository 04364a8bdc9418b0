import { expect, test } from "vitest";
import { document } from "../support/openapi-check.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);

test("/docs renders, and a request tried there creates a game", async () => {
  const { page, sees } = await visit("/docs");
  await sees("Minesweeper");
  const operation = page.locator(".opblock-post", { has: page.locator('[data-path="/game"]') });
  await operation.locator(".opblock-summary-control").click();
  await operation.locator("textarea").fill('{"width": 7, "height": 6, "mines": 5}');
  await operation.getByRole("button", { name: "Execute" }).click();

  const answer = operation.locator(".live-responses-table tbody");
  expect(await answer.locator(".response-col_status").innerText()).toBe("201");
  const { gameId } = JSON.parse(await answer.locator("pre").first().innerText());
  expect((await server.get(`/game/${gameId}`)).body.gameConfig).toMatchObject({
    width: 7,
    mines: 5,
  });
});

test("with only the game's id filled in, Playing runs from top to bottom as its examples show, and later chapters go on from it", async () => {
  const { page, sees } = await visit("/docs");
  await sees(/Create a game.*Play\..*Sign in/s);
  const chapter = page.locator(".opblock-tag-section", {
    has: page.locator('[data-tag="Playing"]'),
  });
  const operations = await chapter.locator(".opblock").all();
  expect(operations.length).toBeGreaterThan(10);
  // Ids and times differ from one game to the next.
  const lasting = (json) =>
    JSON.parse(json, (name, value) => (/Id$|Ms$|Second$/.test(name) ? undefined : value));

  let gameId;
  for (const operation of operations) {
    const path = await operation.locator("[data-path]").getAttribute("data-path");
    const method = await operation.locator(".opblock-summary-method").innerText();
    await operation.locator(".opblock-summary-control").click();
    if (path.includes("{gameId}")) await operation.getByPlaceholder("gameId").fill(gameId);
    await operation.getByRole("button", { name: "Execute" }).click();

    const answer = operation.locator(".live-responses-table tbody");
    const status = await answer.locator(".response-col_status").innerText();
    expect(status, path).toMatch(/^20/);
    const { content } = document.paths[path][method.toLowerCase()].responses[status];
    if (content) {
      const text = await answer.locator("pre").first().innerText();
      gameId ??= JSON.parse(text).gameId;
      expect(lasting(text), path).toEqual(
        lasting(JSON.stringify(content["application/json"].example)),
      );
    }
    await operation.locator(".opblock-summary-control").click();
  }
  const rowsAfter = (action) =>
    document.paths[`/game/{gameId}/${action}`].post.responses[200].content["application/json"]
      .example.gameState.rows;
  expect(rowsAfter("chord")).not.toEqual(rowsAfter("unmark"));

  async function statusOf(method, path) {
    const operation = page.locator(`.opblock-${method}`, {
      has: page.locator(`[data-path="${path}"]`),
    });
    await operation.locator(".opblock-summary-control").click();
    if (path.includes("{gameId}")) await operation.getByPlaceholder("gameId").fill(gameId);
    await operation.getByRole("button", { name: "Execute" }).click();
    return operation.locator(".live-responses-table tbody .response-col_status").innerText();
  }
  const { token } = (await server.post("/guest")).body;
  await page.setExtraHTTPHeaders({ authorization: `Bearer ${token}` });
  for (const [method, path, status] of [
    ["post", "/game/{gameId}/claim", "200"],
    ["get", "/game/{gameId}/analysis", "200"],
    ["post", "/new", "200"],
    ["post", "/turn", "200"],
    ["delete", "/game/{gameId}", "204"],
  ]) {
    expect(await statusOf(method, path), path).toBe(status);
  }
});
