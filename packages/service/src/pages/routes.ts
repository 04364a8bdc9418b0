// The game's page and the API's reference. They are fixed for a release, so each is built only once.
import { gzipSync } from "node:zlib";
import type { Route } from "@minesweeper/contract";
import { routes } from "@minesweeper/contract/pages";
import { openApiDocument } from "@minesweeper/reference";
import { viewerFiles } from "@minesweeper/reference/viewer";
import { embedScript, type GamePage, gamePage, workerScript } from "@minesweeper/web/page";
import { endpoints } from "../handler.ts";
import { type Lambda, type Reply, type Request, unlessCached } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { digest } from "../platform/keys.ts";
import type { Settings } from "../platform/settings.ts";

interface File {
  readonly type: string;
  readonly text: string;
  readonly contentSecurityPolicy?: string;
  readonly isForAnyOrigin?: boolean;
  /** Its name changes whenever its content does. */
  readonly isImmutable?: boolean;
}

const FOR_GOOD = { "cache-control": "public, max-age=31536000, immutable" };

/** The reference describes these routes, and names these kinds of game. */
export function pages(
  servedRoutes: (settings: Settings) => readonly Route[],
  kinds: readonly string[],
): Lambda {
  const built = new Map<string, File & { readonly version: string; readonly gzipped: Buffer }>();

  function serve(request: Request, name: string, build: () => File): Reply<200 | 304, never> {
    let file = built.get(name);
    if (!file) {
      const fresh = build();
      file = { ...fresh, version: digest(fresh.text), gzipped: gzipSync(fresh.text, { level: 9 }) };
      built.set(name, file);
    }
    const { type, text, gzipped, version, contentSecurityPolicy = "default-src 'none'" } = file;
    const headers = {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": contentSecurityPolicy,
      "referrer-policy": "no-referrer",
      ...(file.isForAnyOrigin && { "access-control-allow-origin": "*" }),
    };
    const fresh = () => ({ status: 200, text, gzipped, headers }) as const;
    const reply = unlessCached(request, version, fresh, "no-cache");
    return file.isImmutable ? { ...reply, headers: { ...reply.headers, ...FOR_GOOD } } : reply;
  }

  let builtPage: GamePage | undefined;
  function page(): GamePage {
    builtPage ??= gamePage();
    return builtPage;
  }

  function servePart(request: Request, name: string): Reply<200 | 304, never> {
    const { parts } = page();
    const text = Object.hasOwn(parts, name) && parts[name];
    if (!text) throw new ApiError("not_found", "There is no such file.");
    return serve(request, `parts/${name}`, () => ({
      type: "text/javascript",
      text,
      isImmutable: true,
    }));
  }

  let viewer: ReadonlyMap<string, File> | undefined;
  function serveViewer(request: Request, name: string): Reply<200 | 304, never> {
    viewer ??= new Map(Object.entries(viewerFiles()));
    const file = viewer.get(name);
    if (!file) throw new ApiError("not_found", "There is no such file.");
    return serve(request, `docs/${name}`, () => file);
  }

  return {
    actions: [],
    needsWholeCore: true,
    endpoints: endpoints(routes, {
      game: async (request, { sockets }) =>
        serve(request, `game ${sockets.api?.url}`, () => {
          const { html, contentSecurityPolicy: policy } = page();
          const contentSecurityPolicy = withSocket(policy, sockets.api?.url);
          return { type: "text/html", text: html, contentSecurityPolicy };
        }),
      part: async (request) => servePart(request, request.params.file),
      worker: async (request) =>
        serve(request, "worker", () => ({ type: "text/javascript", text: workerScript() })),
      serviceWorker: async (request) =>
        serve(request, "service worker", () => ({
          type: "text/javascript",
          text: page().serviceWorker,
          contentSecurityPolicy: "default-src 'none'; connect-src 'self'",
        })),
      manifest: async (request) =>
        serve(request, "manifest", () => ({
          type: "application/manifest+json",
          text: page().manifest,
        })),
      embed: async (request) =>
        serve(request, "embed", () => ({
          type: "text/javascript",
          text: embedScript(),
          isForAnyOrigin: true,
        })),
      openApi: async (request, { settings }) =>
        serve(request, `openapi ${settings.compatApis} ${settings.publicUrl}`, () => ({
          type: "application/json",
          text: JSON.stringify(openApiDocument(servedRoutes(settings), kinds, settings.publicUrl)),
        })),
      docs: async (request) => serveViewer(request, "index.html"),
      docsFile: async (request) => serveViewer(request, request.params.file),
    }),
  };
}

/** On AWS the socket is on another host than the page, so the policy must name it. */
function withSocket(policy: string, url = ""): string {
  if (!URL.canParse(url)) return policy;
  return policy.replace("connect-src 'self'", `connect-src 'self' ${new URL(url).origin}`);
}
