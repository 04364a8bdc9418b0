// The route table's types are a promise to whoever adds a route, so the compiler is tested on them.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";

const PRELUDE = `import { routes } from "@minesweeper/contract/games";
import { endpoint, endpoints } from "@minesweeper/service/handler";
const { health, deleteGame } = routes;
const ok = async () => ({ status: 200, body: { status: "ok", version: "1" } }) as const;`;

const RIGHT = "endpoints({ health }, { health: ok });";
const WRONG = {
  "a missing handler": "endpoints({ health, deleteGame }, { health: ok });",
  "a handler without a route": "endpoints({ health }, { health: ok, other: ok });",
  "an answer of the wrong shape": "endpoint(health, async () => ({ status: 200, body: {} }));",
  "a status that is not declared": "endpoint(deleteGame, async () => ({ status: 200 }));",
  "a field that the request lacks": "endpoint(health, ({ body }) => body.x ?? ok());",
};

test("the compiler refuses a handler that does not fit its route", () => {
  const folder = "node_modules/.cache/types";
  const lines = [...PRELUDE.split("\n"), RIGHT, ...Object.values(WRONG)];
  const config = { extends: "../../../tsconfig.json", files: ["routes.mts"], include: [] };
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/routes.mts`, lines.join("\n"));
  writeFileSync(`${folder}/tsconfig.json`, JSON.stringify(config));

  const tsc = ["node_modules/typescript/bin/tsc", "-p", folder];
  const { stdout } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  const refused = [...stdout.matchAll(/routes\.mts\((\d+),/g)].map(([, line]) => lines[line - 1]);
  expect(refused, stdout).toEqual(Object.values(WRONG));
});
