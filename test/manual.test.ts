import { describe, expect, test } from "vitest";
import { hasCurl, paste } from "./support/manual.ts";
import { useServer } from "./support/server.ts";

const server = useServer();

describe.skipIf(!hasCurl)("the manual's curl lines", () => {
  test("win the README's game", async () => {
    const answers = await paste("README.md", "A game in curl", server.url);
    expect(answers.map(({ gameState }) => gameState.status)).toEqual([
      "playing",
      "playing",
      "playing",
      "won",
    ]);
  });

  test("play in a room", async () => {
    const [, { round }] = await paste("docs/guides/rooms.md", "A room in curl", server.url);
    expect(round.standings[0].progress).toBeGreaterThan(0);
  });

  test("enter a challenge", async () => {
    const [, { entries }] = await paste(
      "docs/guides/challenges.md",
      "A challenge in curl",
      server.url,
    );
    expect(entries).toMatchObject([{ rank: 1, played: 1, finished: 1, won: 0 }]);
  });

  test.each([
    [
      "turn",
      {
        completed: true,
        field: [
          ["3", "M", "M"],
          ["M", "M", "M"],
        ],
      },
    ],
    ["cells", { status: "finished", result: "won" }],
    ["users", { state: "won" }],
    ["board", { playing: false }],
  ])("win a game of the %s API", async (api, ending) => {
    expect((await paste("docs/reference/compat.md", api, server.url)).at(-1)).toMatchObject(ending);
  });
});
