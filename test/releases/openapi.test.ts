// `openapi.json` here is the document as last released. When a change only adds to it, bring it up
// to date with `npm run -s openapi > test/releases/openapi.json`, so that the addition is kept too.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openApiDocument } from "@minesweeper/reference";
import { KIND_NAMES } from "@minesweeper/service/subjects";
import { expect, test } from "vitest";
import { ROUTES } from "../support/openapi-check.ts";
import { scratchFolder } from "../support/process.ts";

const RELEASED = "test/releases/openapi.json";
const DOCUMENT = openApiDocument(ROUTES, KIND_NAMES);
const OFFLINE = { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };

function redocly(command, document, ...flags) {
  const file = join(scratchFolder(), "openapi.json");
  writeFileSync(file, JSON.stringify(document));
  const args = [
    "node_modules/@redocly/cli/bin/cli.js",
    ...command,
    file,
    "--format=json",
    ...flags,
  ];
  const env = { ...process.env, ...OFFLINE };
  return JSON.parse(spawnSync(process.execPath, args, { env, encoding: "utf8" }).stdout);
}

function changesIn(document) {
  return redocly(["diff", RELEASED], document).changes;
}

test("the document passes Redocly's recommended rules", () => {
  // The project has no licence to name.
  expect(redocly(["lint"], DOCUMENT, "--skip-rule=info-license").problems).toEqual([]);
});

test("the document loses and narrows nothing, and what it adds has been recorded", () => {
  const changes = changesIn(DOCUMENT);
  const pathsOf = (impact) =>
    changes.filter((one) => one.impact === impact).map(({ path }) => path);
  expect({ broken: pathsOf("major"), unrecorded: pathsOf("minor") }).toEqual({
    broken: [],
    unrecorded: [],
  });
});

test("each kind of loss would be noticed", () => {
  const document = JSON.parse(readFileSync(RELEASED, "utf8"));
  const { paths, components } = document;
  const { Stats, RowsState, CellsGame } = components.schemas;
  const bodyOf = (path) => paths[path].post.requestBody.content["application/json"].schema;
  const settings = bodyOf("/game").properties;
  const losses = [
    () => delete paths["/health"],
    () => delete paths["/game"].post.responses[201].headers,
    () => delete Stats.properties.clicks,
    () => delete settings.seed,
    () => settings.preset.anyOf[0].enum.pop(),
    () => settings.mines.anyOf.pop(),
    () => settings.width.anyOf[0].maximum--,
    () => bodyOf("/game/{gameId}/reveal").required.push("version"),
    () => RowsState.required.pop(),
    () => Object.assign(CellsGame.properties.id, { type: "string" }),
    () => paths["/solve"].post.security.shift(),
  ];
  for (const lose of losses) lose();
  const broken = changesIn(document).filter(({ impact }) => impact === "major");
  expect(broken).toHaveLength(losses.length);
});
