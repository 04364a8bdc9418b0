// Runs the code of docs/guides/apps.md as one module.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { listen } from "@minesweeper/local";
import { expect, onTestFinished, test } from "vitest";
import { sweep } from "./support/faults.ts";
import { peek } from "./support/players.ts";
import { startProvider } from "./support/provider.ts";
import { useServer } from "./support/server.ts";

const server = useServer();
const WEBHOOK_SECRET = Buffer.alloc(32, 7).toString("base64");

function importManual() {
  const blocks = readFileSync("docs/guides/apps.md", "utf8").matchAll(/```js\n(.*?)```/gs);
  mkdirSync(".cache", { recursive: true });
  const file = resolve(".cache/apps.js");
  writeFileSync(file, [...blocks].map(([, code]) => code).join("\n"));
  return import(file);
}

test("the manual's app plays as a guest, resumes, signs in on two devices, and hears of a win", async () => {
  const app = await importManual();
  const rewards = [];
  const receiver = await listen(
    app.receiver(WEBHOOK_SECRET, (...reward) => rewards.push(reward)),
    "127.0.0.1",
    0,
  );
  const provider = await startProvider();
  onTestFinished(() => Promise.all([receiver.stop(), provider.stop()]));
  server.configure({ ...provider.settings, WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });

  const [phone, tablet] = [new Map(), new Map([["token", "an expired one"]])];
  const begun = [];
  for (const [level, storage] of [phone, tablet].entries()) {
    const game = await app.play(await app.launch(server.url, storage), level + 10);
    await game.flag(7, 7);
    const again = await app.launch(server.url, storage);
    expect((await app.play(again, level + 10)).state).toMatchObject({ rows: game.state.rows });
    await app.signIn(again, storage, await provider.idToken("one person"));
    begun.push(game.id);
  }

  const onPhone = await app.launch(server.url, phone);
  const game = await app.play(onPhone, 11);
  expect(game.id).toBe(begun[1]);
  await Promise.all([game.unmark(7, 7), game.reveal(0, 0)]);
  await Promise.all((await peek(game.id)).covered.map(({ x, y }) => game.reveal(x, y)));
  await sweep();
  expect(rewards).toEqual([[expect.any(String), (await onPhone.me()).playerId, "level 11"]]);
});
