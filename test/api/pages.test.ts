import { gzipSync } from "node:zlib";
import { routeKey } from "@minesweeper/contract";
import { expect, onTestFinished, test, vi } from "vitest";
import released from "../releases/openapi.json" with { type: "json" };
import { document, expectDocumented, ROUTES, violations } from "../support/openapi-check.ts";
import { services, useServer } from "../support/server.ts";

const server = useServer();
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [
    `${method.toUpperCase()} ${path}`,
    operation,
  ]),
);

test("/openapi.json has the recorded operations, and the server answers each of them", async () => {
  const keysIn = ({ paths }) =>
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
  const served = keysIn((await server.get("/openapi.json")).body);
  expect(served.toSorted()).toEqual(keysIn(released).sort());
  const undescribed = ROUTES.map(routeKey).filter((key) => !served.includes(key));
  expect(undescribed.sort()).toEqual([
    "GET /",
    "GET /docs",
    "GET /docs/{file}",
    "GET /embed.js",
    "GET /manifest.webmanifest",
    "GET /openapi.json",
    "GET /parts/{file}",
    "GET /service-worker.js",
    "GET /worker.js",
  ]);

  for (const key of served) {
    const [method, path] = key.replace(/\{\w+\}/g, "1").split(" ");
    expect((await server.send(method, path)).body, key).not.toEqual({ message: "Not Found" });
  }
});

test("every request, success and problem has an example that fits its schema", () => {
  for (const [key, { requestBody, responses }] of operations) {
    const successes = Object.entries(responses)
      .filter(([status]) => status < 300)
      .map(([, response]) => response);
    for (const part of [requestBody, ...successes].filter((part) => part?.content)) {
      const { schema, example } = part.content["application/json"];
      expect(violations(schema, example), key).toEqual([]);
    }
  }
  const { examples, schemas } = document.components;
  const ofRoutes = operations.flatMap(([, { responses }]) =>
    Object.values(responses).flatMap(({ content }) =>
      Object.values(content?.["application/problem+json"]?.examples ?? {}),
    ),
  );
  const problems = [...Object.values(examples), ...ofRoutes].flatMap(({ value }) => value ?? []);
  expect(new Set(problems.map(({ code }) => code))).toEqual(
    new Set(schemas.Problem.properties.code.enum),
  );
  for (const problem of problems) expect(violations(schemas.Problem, problem)).toEqual([]);
});

test("a route's example of a 400 is about a field of that route", () => {
  for (const [key, { requestBody, responses }] of operations) {
    const fields = Object.keys(requestBody?.content["application/json"].example ?? {});
    const examples = responses[400]?.content["application/problem+json"]?.examples;
    if (!examples || fields.length === 0) continue;
    expect(fields, key).toContain(examples.invalid_request.value.detail.split(" ")[0]);
  }
});

test("the check that the other tests rely on notices an answer that strays", async () => {
  const answer = await server.get("/health");
  for (const stray of [
    { status: 202 },
    { body: { status: "fine" } },
    { body: { status: "ok", extra: 1 } },
  ]) {
    expect(() => expectDocumented("GET", "/health", { ...answer, ...stray })).toThrow();
  }
});

test("/docs and its files come from this origin, and can be cached", async () => {
  const page = await server.get("/docs");
  expect(page.headers["content-security-policy"]).toContain("default-src 'self'");
  const files = page.text.match(/(?<=")docs\/[\w.]+/g).map((path) => `/${path}`);
  expect(files).toHaveLength(2);
  for (const path of ["/docs", ...files]) {
    const { status, headers } = await server.get(path);
    expect([status, (await server.get(path, { "if-none-match": headers.etag })).status]).toEqual([
      200, 304,
    ]);
  }
  expect((await server.get("/docs/constructor")).status).toBe(404);
});

test("a first game takes two files of under 60 kB gzipped, and runs only this origin's scripts", async () => {
  const { text, headers } = await server.get("/");
  const first = await server.get(`/${text.match(/parts\/[\w.-]+/)}`);
  expect(first.text).not.toMatch(/(from|import)"\.\//);
  expect([headers, first.headers]).toMatchObject(Array(2).fill({ "content-encoding": "gzip" }));
  const bytes = Number(headers["content-length"]) + Number(first.headers["content-length"]);
  expect(bytes).toBeLessThan(60_000);
  expect(text).toContain("<title>Minesweeper</title>");
  const policy = headers["content-security-policy"];
  expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^']+' 'self';/);
  expect(policy).not.toMatch(/unsafe|https?:|\*/);
  expect(policy.split("; ").filter((rule) => /worker|trusted-types/.test(rule))).toEqual([
    "worker-src 'self'",
    "require-trusted-types-for 'script'",
    "trusted-types solver offline",
  ]);
  expect((await server.get("/", { "if-none-match": headers.etag })).status).toBe(304);
});

test("the page's parts are cached for good, and one of another release is not found", async () => {
  const first = await server.get(`/${(await server.get("/")).text.match(/parts\/[\w.-]+/)}`);
  const later = first.text.match(/(?<=import\("\.\/)[\w.-]+/g);
  expect(later.length).toBeGreaterThan(5);
  for (const name of later) {
    const { status, headers } = await server.get(`/parts/${name}`);
    expect([status, headers["cache-control"]]).toEqual([200, expect.stringContaining("immutable")]);
  }
  for (const name of ["help-AAAAAAAA.js", "constructor"]) {
    const { status, headers } = await server.get(`/parts/${name}`);
    expect([status, headers["cache-control"]]).toEqual([404, "no-store"]);
  }
});

test("the page's policy names a socket on another host", async () => {
  const url = "wss://abc.execute-api.eu-west-1.amazonaws.com";
  vi.spyOn(services.sockets, "api", "get").mockReturnValue({ url: `${url}/live` });
  onTestFinished(() => vi.restoreAllMocks());
  const { headers } = await server.get("/");
  expect(headers["content-security-policy"]).toContain(`; connect-src 'self' ${url};`);
  expect((await server.get("/live")).body.url).toBe(`${url}/live`);
});

test.each(["/", "/worker.js"])("%s is packed tightly, or sent plain if asked", async (path) => {
  const packed = await server.get(path);
  const plain = await server.get(path, { "accept-encoding": "identity" });
  expect([plain.headers["content-encoding"], plain.text]).toEqual([undefined, packed.text]);
  expect(packed.headers.vary).toContain("accept-encoding");
  const quick = gzipSync(plain.text, { level: 1 });
  expect(Number(packed.headers["content-length"])).toBeLessThan(quick.length * 0.95);
});
