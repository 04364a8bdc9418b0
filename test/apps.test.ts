// Runs the code of docs/guides/apps.md as one module.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Minesweeper } from "@minesweeper/client";
import { listen } from "@minesweeper/local";
import { expect, onTestFinished, test } from "vitest";
import { sweep } from "./support/faults.ts";
import { newAccount, peek } from "./support/players.ts";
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
    app.receiver(WEBHOOK_SECRET, (data, id) => rewards.push([id, data.playerId, data.label])),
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

test("the manual's campaign pays for each win that counts, and for no other", async () => {
  const app = await importManual();
  const withAccount = async () =>
    new Minesweeper(server.url, { token: (await newAccount(server)).token });
  const [studio, ann, bob] = [await withAccount(), await withAccount(), await withAccount()];
  const [id, copyId] = [await app.makeCampaign(studio), await app.makeCampaign(bob)];
  const campaign = await studio.openChallenge(id);
  const [heard, paid] = [[], []];
  const reward = app.campaignRewards(campaign, (_key, ...payment) => paid.push(payment));
  const receiver = await listen(
    app.receiver(WEBHOOK_SECRET, (data) => heard.push(data.gameId) && reward(data)),
    "127.0.0.1",
    0,
  );
  onTestFinished(() => receiver.stop());
  server.configure({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });
  const won = [];
  async function win(game) {
    await game.reveal(0, 0);
    for (const { x, y } of (await peek(game.id)).covered) if (!game.isOver) await game.reveal(x, y);
    won.push(game.id);
  }

  const first = await app.playLevel(ann, id, 0);
  await first.reveal(0, 0);
  expect((await app.playLevel(ann, id, 0)).id).toBe(first.id);
  await first.reveal(3, 0);
  const second = await app.playLevel(ann, id, 0);
  expect(second.challenge.try).toBe(2);
  await win(second);
  await win(await (await ann.openChallenge(id)).play(0, 3));
  await win(await app.playLevel(bob, copyId, 0));

  const guest = await app.launch(server.url, new Map());
  const spare = await app.playLevel(guest, id, 0);
  await app.playLevel(bob, id, 0);
  await bob.mergeGuest(guest.token);
  await win(await bob.openGame(spare.id));

  const late = await app.playLevel(ann, id, 1);
  await campaign.close();
  await win(late);

  await sweep();
  expect(heard.toSorted()).toEqual(won.toSorted());
  expect(paid).toEqual([[(await ann.me()).playerId, 0]]);
});
