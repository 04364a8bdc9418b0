// Follows the architecture page's two steps, on a copy of the service.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { BUNDLING } from "../lib/bundles.ts";
import { expectProblem, gameOf } from "./support/http.ts";
import { newGuest } from "./support/players.ts";
import { scratchFolder, serverOf, start } from "./support/process.ts";

test("a kind of game takes one folder and one list", async () => {
  // From here, the copy finds the same dependencies.
  const copy = resolve("node_modules/.cache/new-kind");
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const name of ["src", "package.json"])
    cpSync(`packages/service/${name}`, `${copy}/${name}`, { recursive: true });

  const page = readFileSync("docs/internals/architecture.md", "utf8");
  const [, code] = /Adding a kind of game\n.*?```ts\n(.*?)```/s.exec(page);
  mkdirSync(`${copy}/src/lessons`);
  writeFileSync(`${copy}/src/lessons/subject.ts`, code);
  const list = readFileSync(`${copy}/src/subjects.ts`, "utf8").replace("= [", "= [lessons,");
  writeFileSync(
    `${copy}/src/subjects.ts`,
    `import { lessons } from "./lessons/subject.ts";\n${list}`,
  );

  const config = { extends: resolve("tsconfig.json"), files: ["src/subjects.ts"], include: [] };
  writeFileSync(`${copy}/tsconfig.json`, JSON.stringify(config));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", copy], {
    stdio: "inherit",
  });

  const outfile = `${copy}/minesweeper.cjs`;
  const alias = { ...BUNDLING.alias, "@minesweeper/service": `${copy}/src` };
  await build({ ...BUNDLING, alias, entryPoints: ["bin/minesweeper.ts"], outfile });
  const server = await serverOf(
    start(process.execPath, [outfile], { variables: { DATA_DIR: scratchFolder() } }),
  );

  const player = await newGuest(server);
  const { body } = await player.post("/lesson?view=rows");
  expect(body).toMatchObject({ kind: "lesson", allows: ["hint", "resign", "delete"] });
  const game = gameOf(player, body.gameId);
  expectProblem(await game.post("pause", {}), 409, "not_allowed", "A lesson cannot be paused.");
  for (const cell of [
    { x: 2, y: 0 },
    { x: 0, y: 2 },
  ])
    await game.post("reveal", cell);
  expect((await player.get("/me/games")).body.games).toMatchObject([
    { kind: "lesson", status: "won", unrankedReason: "practice" },
  ]);

  const { paths, components } = (await server.get("/openapi.json")).body;
  expect(paths["/lesson"].post.summary).toBe("Start a lesson");
  expect(components.schemas.GameKind.enum).toContain("lesson");
});
