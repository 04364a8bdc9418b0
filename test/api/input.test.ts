import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { expectProblem, times, toggles } from "../support/http.ts";
import { useServer } from "../support/server.ts";
import { isWrite } from "../support/store-proxy.ts";

const server = useServer();
const JSON_TYPE = { "content-type": "application/json" };
const FORM_TYPE = { "content-type": "application/x-www-form-urlencoded" };

describe("a body gives the same game", () => {
  const clean = '{"width":9,"height":5,"mines":12,"firstClick":"safe","seed":"né"}';
  const utf16 = (text) => Buffer.from(text, "utf16le");

  async function outcomeOf(body, headers) {
    const created = await server.post("/game", body, headers);
    expect(created.status, created.text).toBe(201);
    const moves = times(45, (id) => ({ kind: "reveal", x: id % 9, y: Math.floor(id / 9) }));
    const played = await server.post(`/game/${created.body.gameId}/moves?view=rows`, { moves });
    return [created.body.gameConfig, played.body.gameState.rows];
  }

  test.each([
    ["with no content type", Buffer.from(clean), {}],
    ["as text", clean, { "content-type": "text/plain" }],
    ["as curl sends it", clean, FORM_TYPE],
    ["with a charset", clean, { "content-type": "Application/JSON; charset=ISO-8859-1" }],
    ["with a byte-order mark", `\uFEFF${clean}`, JSON_TYPE],
    ["with a byte-order mark, in base64", `\uFEFF${clean}`, FORM_TYPE],
    ["with Windows line ends", `${clean.replaceAll(",", ",\r\n\t")}\r\n`, JSON_TYPE],
    ["in UTF-16", utf16(`\uFEFF${clean}`), FORM_TYPE],
    ["in big-endian UTF-16", utf16(`\uFEFF${clean}`).swap16(), FORM_TYPE],
    ["gzipped", gzipSync(clean), { ...JSON_TYPE, "content-encoding": "GZip" }],
    ["deflated", deflateSync(clean), { "content-encoding": "deflate" }],
    ["in Brotli", brotliCompressSync(clean), { "content-encoding": "br" }],
    ["with an encoding that changes nothing", clean, { "content-encoding": "identity" }],
    ["with numbers in quotes", clean.replace(/(\d+)/g, '"$1"'), JSON_TYPE],
    ["with numbers like 4.0", clean.replace(/(\d+)/g, "$1.0"), JSON_TYPE],
    ["with an enum in capitals", clean.replace("safe", "SAFE"), JSON_TYPE],
    ["with nulls", clean.replace("{", '{"preset":null,"layout":null,"noGuess":null,'), JSON_TYPE],
  ])("%s", async (_, body, headers) => {
    expect(await outcomeOf(body, headers)).toEqual(await outcomeOf(clean, JSON_TYPE));
  });
});

test("a move is understood in any spelling", async () => {
  const game = await server.newGame({ layout: ["*..\r", "...\r"] });
  const path = `/game/${game.id.toUpperCase()}/moves?view=ROWS&_=123`;
  const answer = await server.post(path, {
    version: "1",
    moves: [{ kind: "Flag", x: "2", y: "1.0" }],
  });
  expect(answer.body.gameState.rows).toEqual(["...", "..F"]);
  expect((await game.post("flag", { version: null, x: 0, y: 0 })).body.gameState.version).toBe(3);
});

describe("a 400 names the cause, and nothing is written", () => {
  const size = { width: 4, height: 3, mines: 2 };
  const layout = ["*.", ".."];

  function expectRefusal(answer, detail, code = "invalid_request") {
    expectProblem(answer, 400, code, detail);
    expect(server.proxy.calls.filter(isWrite)).toEqual([]);
  }

  test.each([
    [{ ...size, width: 4.5 }, "width must be an integer from 1 to 256; received 4.5."],
    [{ ...size, width: "257" }, 'width must be an integer from 1 to 256; received "257".'],
    [{ ...size, height: 0 }, "height must be an integer from 1 to 256; received 0."],
    [{ ...size, height: true }, "height must be an integer from 1 to 256; received true."],
    [{ ...size, mines: "" }, 'mines must be an integer; received "".'],
    [{ ...size, mines: [2] }, "mines must be an integer; received a list of 1."],
    [{ ...size, mines: 12 }, "mines must be an integer from 1 to 11 on a 4×3 board; received 12."],
    [{ ...size, mines: 0 }, "mines must be an integer from 1 to 11"],
    [{ width: 1, height: 1, mines: 1 }, "mines cannot fit on a 1×1 board"],
    [
      { widht: 4, height: 3, mines: 2 },
      '"widht" is not a known field; the fields are width, height',
    ],
    [{ ...size, toString: 1 }, '"toString" is not a known field'],
    ['{"__proto__":{}}', '"__proto__" is not a known field'],
    [{ width: 4, height: 3 }, "Missing: mines."],
    ["", "Missing: width, height, mines."],
    [{ preset: "hard" }, 'preset must be one of beginner, intermediate, expert; received "hard".'],
    [{ preset: "expert", mines: 5 }, "mines cannot be sent with preset"],
    [{ ...size, seed: 42 }, "seed must be a string; received 42."],
    [{ ...size, noGuess: "yes" }, "noGuess must be true or false"],
    [{ layout, seed: "a" }, "seed cannot be sent with layout"],
    [{ layout, firstClick: "safe" }, "firstClick cannot be sent with layout"],
    [{ layout, noGuess: true }, "noGuess cannot be sent with layout"],
    [{ layout: "*." }, "layout must be a list of up to 256 rows"],
    [{ layout: ["*.", 5] }, "layout[1] must be a string"],
    [{ layout: ["*.", ".x"] }, 'layout[1] may hold only "*" and "."; received "x" in column 1.'],
    [{ layout, moves: [{ kind: "dig", x: 0, y: 0 }] }, "moves[0].kind must be one of"],
    ["[]", "body must be a JSON object; received a list of 0."],
    ["null", "body must be a JSON object; received null."],
    ['{"width":4,}', "not valid JSON at position 11"],
    ["width=4&height=3", "not valid JSON"],
    ['{"width":1e999}', "width must be an integer"],
  ])("creating with %j", async (body, detail) => {
    expectRefusal(await server.post("/game", body), detail);
  });

  test.each([
    ["reveal", { x: 0 }, "y is missing; the fields are version, x, y, ifFirst, wasted."],
    ["reveal", { x: null, y: 0 }, "x must be an integer; received null."],
    ["reveal", { x: 0, y: 0, version: -1 }, "version must be an integer of 0 or more"],
    ["reveal?view=table", { x: 0, y: 0 }, "view must be one of board, rows, changes"],
    ["moves", { moves: [{ kind: "dig", x: 0, y: 0 }] }, "moves[0].kind must be one of reveal,"],
    ["moves", { moves: [{ kind: "flag", x: 0, y: 0, z: 0 }] }, '"moves[0].z" is not a known field'],
    ["moves", { moves: [{ kind: "flag", x: 0, y: 0, ifFirst: true }] }, "only for a reveal"],
    ["moves", { moves: [{ kind: "reveal", x: 0, y: 0, ifFlags: [] }] }, "only for a chord"],
    ["chord", { x: 0, y: 0, ifFlags: 3 }, "ifFlags must be a list of up to 8 cell ids"],
    ["flag", { x: -1, y: 0 }, "x must be from 0 to 1 on this board; received -1.", "out_of_bounds"],
    ["chord", { x: 0, y: 1e21 }, "y must be from 0 to 1", "out_of_bounds"],
  ])("%s with %j", async (action, body, detail, code) => {
    const game = await server.newGame({ layout });
    server.proxy.reset();
    expectRefusal(await game.post(action, body), detail, code);
  });

  test.each([
    ["Latin-1", Buffer.from('{"preset":"expert","seed":"né"}', "latin1"), JSON_TYPE],
    ["Latin-1 in base64", Buffer.from('{"preset":"expert","seed":"né"}', "latin1"), FORM_TYPE],
    ["UTF-16 without a mark", Buffer.from("{}", "utf16le"), FORM_TYPE],
    ["UTF-16 that the gateway garbled", Buffer.from("\uFEFF{}", "utf16le"), JSON_TYPE],
  ])("for %s", async (_, body, headers) => {
    expectRefusal(await server.post("/game", body, headers), "UTF-8");
  });

  test("for compression that is cut short, or not declared", async () => {
    const body = gzipSync('{"preset":"expert"}');
    const cut = await server.post("/game", body.subarray(0, -9), { "content-encoding": "gzip" });
    expectRefusal(cut, "cannot be decompressed");
    expectRefusal(await server.post("/game", body, JSON_TYPE), "Content-Encoding");
  });

  test("for a field on a route that takes none", async () => {
    expectRefusal(
      await server.delete("/game/any", { version: 1 }),
      '"version" is not a known field',
    );
  });

  test("without repeating all of a long value", async () => {
    const long = "a".repeat(100_000);
    for (const body of [{ preset: long }, { [long]: 1 }]) {
      const answer = await server.post("/game", body);
      expectRefusal(answer, "aaa…");
      expect(answer.text.length).toBeLessThan(400);
    }
  });
});

describe("limits", () => {
  test("a body may be 256 KiB", async () => {
    const padded = (bytes) => '{"preset":"beginner"}'.padEnd(bytes);
    for (const headers of [JSON_TYPE, FORM_TYPE]) {
      expect((await server.post("/game", padded(262_144), headers)).status).toBe(201);
      expectProblem(
        await server.post("/game", padded(262_145), headers),
        413,
        "too_large",
        "262145",
      );
    }
  });

  test("a compressed body may be no larger once it is decompressed", async () => {
    const bomb = gzipSync('{"preset":"beginner"}'.padEnd(262_145));
    const answer = await server.post("/game", bomb, { "content-encoding": "gzip" });
    expectProblem(answer, 413, "too_large", "decompressed");
  });

  test("a body may be nested 8 deep, and brackets in text do not count", async () => {
    const nested = (depth) => `{"seed":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
    expectProblem(await server.post("/game", nested(8)), 400, "invalid_request", "seed must be");
    for (const depth of [9, 100_000]) {
      expectProblem(await server.post("/game", nested(depth)), 400, "invalid_request", "8 deep");
    }
    await server.newGame({ preset: "beginner", seed: `\\"${"[".repeat(20)}` });
  });

  test("a request may hold 1,000 moves and a game 80,000", async () => {
    const game = await server.newGame({ layout: ["*."] });
    const tooMany = await game.post("moves", { moves: toggles(1001) });
    expectProblem(tooMany, 400, "invalid_request", "up to 1000 moves; received a list of 1001");

    for (let batch = 0; batch < 80; batch++) await game.post("moves", { moves: toggles(1000) });
    expectProblem(await game.post("flag", { x: 0, y: 0 }), 413, "too_large", "80000");
    expect((await game.state()).version).toBe(81);
  });
});

test.each(["nope", "%00", "%E0%A4%A", "a%23b", "x".repeat(3000)])(
  "odd game id %# is not found",
  async (id) => {
    expectProblem(await server.get(`/game/${id}`), 404, "not_found");
  },
);
