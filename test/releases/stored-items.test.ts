// Each file in `formats` is a table as a release left it, with that release's answers to some
// requests. Never edit one. `RECORD=<name> npm test -- stored-items` adds a file for today's code.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { refileOldJobs } from "@minesweeper/service/migrations/jobs";
import { FORMAT } from "@minesweeper/service/platform/schema";
import { afterEach, describe, expect, test } from "vitest";
import { sweep } from "../support/faults.ts";
import { services, setClock, useServer } from "../support/server.ts";
import { fillTable } from "./fill-table.ts";
import { FOLDER, readFixture, spellForJson } from "./fixtures.ts";

const server = useServer();
const fixtures = readdirSync(FOLDER).map((name) => ({ name, ...readFixture(name) }));

/** The answers that have changed on purpose, each with its upgrade step in CHANGELOG.md. */
const CHANGED = {
  // A claimed game, asked for without a token.
  "GET /game/59edb1fe-8fb4-4648-bed9-c2f3d9cfbe20": { status: 404 },
  // The loss that ends a race, which now shows the mines.
  "POST /game/101d9879-fce1-8912-a55a-4ba0d7a5ca7c/resign?view=rows": {
    status: 200,
    body: { gameState: { status: "lost", elapsedMs: 155846, stats: { clicks: 0 } } },
  },
};

afterEach(() => server.emptyTable());

describe.each(fixtures)("the table in $name", ({ now, items, exchanges }) => {
  async function restore(changesTo = () => {}) {
    setClock(now);
    for (const item of items) await server.putItem({ ...item, ...changesTo(item) });
  }

  test("gives the answers that it gave, and its interrupted work is finished", async () => {
    await restore();
    // This is how the first sweep after an upgrade begins.
    await refileOldJobs(services.table, () => true);
    for (const { request, answer } of exchanges) {
      // A later release may add fields.
      const name = request.slice(0, 2).join(" ");
      expect(await send(request), name).toMatchObject(CHANGED[name] ?? answer);
    }

    for (const minutes of [2, 4, 6]) {
      setClock(now + minutes * 60_000);
      await sweep();
    }
    expect(items.filter(isUnsettled)).not.toEqual([]);
    expect((await server.items()).filter(isUnsettled)).toEqual([]);
  });

  test("has all its deferred work taken over by the sweeper", async () => {
    await restore();
    // Rooms and guests expire, and deleted players go. All that stays has no job left.
    server.configure({ GUEST_GAME_DAYS: "1" });
    for (const days of [1, 400, 401, 402]) {
      setClock(now + days * 86_400_000);
      await sweep();
    }
    const left = await server.items();
    expect(left.filter(({ pk3 }) => pk3).map(({ pk, pk3 }) => `${pk} ${pk3}`)).toEqual([]);
    const owners = left.filter(({ pk1, sk }) => sk === "game" && /^owner#[\w-]{16}$/.test(pk1));
    const living = left.filter(
      ({ username, sk }) => username && ["player", "account"].includes(sk),
    );
    expect(owners.filter(({ owner }) => !living.some(({ id }) => id === owner))).toEqual([]);
  });

  test("is refused and left alone, if a newer release wrote it", async () => {
    await restore(() => ({ format: FORMAT + 1 }));
    const before = await server.items();
    for (const { request } of exchanges) {
      const { status, text } = await send(request);
      expect([status, text], request[1]).toEqual([503, expect.stringContaining("newer release")]);
    }
    await sweep();
    expect(await server.items()).toEqual(before);
  });
});

test("a fixture holds every attribute that this release writes", async () => {
  setClock("2026-12-25T12:00:00Z");
  const requests = await fillTable(server);
  const items = await server.items();
  if (process.env.RECORD) fixtures.push(await record(process.env.RECORD, items, requests));

  const kept = new Set(fixtures.flatMap(({ items }) => attributesOf(items)));
  expect(attributesOf(items).filter((attribute) => !kept.has(attribute))).toEqual([]);
});

function attributesOf(items) {
  return items.flatMap((item) =>
    Object.keys(item).map((name) => `${item.format} ${item.sk.split("#")[0]} ${name}`),
  );
}

function isUnsettled({ pk3 }) {
  return /^(unsettled|job#(record-result|remove-(game|page|replaced-log)))$/.test(pk3);
}

function send([method, path, body, headers]) {
  return server.send(method, path, body ?? undefined, headers ?? {});
}

async function record(name, items, requests) {
  const file = new URL(`${name}.json`, FOLDER);
  if (existsSync(file)) throw new Error(`${name}.json is there already. Choose another name.`);
  const fixture = { now: Date.now(), items, exchanges: [] };
  for (const request of requests) {
    const { status, body } = await send(request);
    // A new token is left to chance, and a sentence for people may be reworded.
    delete body?.token;
    delete body?.detail;
    fixture.exchanges.push({ request, answer: { status, body } });
  }
  writeFileSync(file, JSON.stringify(fixture, spellForJson));
  return fixture;
}
