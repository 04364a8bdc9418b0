import * as v from "valibot";
import { anyCase, looseFields } from "./fields.ts";
import { subject } from "./route.ts";

const FILE = {
  method: "GET",
  token: "ignored",
  answers: { 200: { description: "The file." }, 304: { description: "It has not changed." } },
} as const;

// These serve files rather than the API, so they have no chapter in its reference.
export const routes = subject(undefined, {
  game: { ...FILE, path: "/", summary: "The game in the browser" },
  part: {
    ...FILE,
    path: "/parts/{file}",
    summary: "The game's scripts, each named after its content",
    params: looseFields({ file: v.string() }),
  },
  worker: { ...FILE, path: "/worker.js", summary: "What the game loads when it first needs it" },
  serviceWorker: { ...FILE, path: "/service-worker.js", summary: "What opens the game offline" },
  manifest: { ...FILE, path: "/manifest.webmanifest", summary: "What installs the game as an app" },
  embed: { ...FILE, path: "/embed.js", summary: "The board as an element, for any page" },
  openApi: { ...FILE, path: "/openapi.json", summary: "The OpenAPI document" },
  docs: { ...FILE, path: "/docs", summary: "The reference" },
  docsFile: {
    ...FILE,
    path: "/docs/{file}",
    summary: "The reference's script and styles",
    heavy: true,
    params: looseFields({ file: anyCase }),
  },
});
