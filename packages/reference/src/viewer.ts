import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import examples from "./examples.json" with { type: "json" };

interface ViewerFile {
  readonly type: string;
  readonly text: string;
  readonly contentSecurityPolicy?: string;
}

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Minesweeper API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/viewer.css">
<main id="viewer"></main>
<script src="docs/viewer.js"></script>
</html>
`;

const TURN_IDS = (["POST /turn", "POST /api/turn", "POST /api/v1/game/turn"] as const).map(
  (key) => examples.routes[key].request.body.game_id,
);

// Every address is relative, so that the viewer works behind a proxy that strips a prefix.
// Without `validatorUrl: null`, the viewer would send the document to a validator elsewhere.
// The examples are tried from top to bottom on one game, so a hint comes before resigning, and what
// deletes the game or the player comes last. The `turn` API has its game's id in the body, where the
// reader's own takes the place of the example's.
const START = `
const EXAMPLE_ID = new RegExp(${JSON.stringify(TURN_IDS.join("|"))});
let ownId;
const placeOf = (entry) => (entry.get("method") === "delete" ? 2 : +entry.get("path").endsWith("/resign"));

function inOrderOfTrying(document) {
  const { paths, tags } = document;
  paths["/game/{gameId}/hint"].post.tags = ["Playing"];
  for (const path of ["/game/{gameId}", "/session", "/me"]) paths[path].delete.tags = ["Deleting"];
  return { ...document, tags: [...tags, { name: "Deleting" }] };
}

fetch("openapi.json").then((answer) => answer.json()).then((document) => SwaggerUIBundle({
  spec: { ...inOrderOfTrying(document), servers: [{ url: new URL(".", location).href.slice(0, -1) }] },
  dom_id: "#viewer",
  deepLinking: true,
  tryItOutEnabled: true,
  operationsSorter: (a, b) => placeOf(a) - placeOf(b),
  requestInterceptor: (request) => Object.assign(request, { body: request.body?.replace(EXAMPLE_ID, (id) => ownId ?? id) }),
  responseInterceptor: (answer) => ((ownId = answer.obj?.game_id ?? ownId), answer),
  validatorUrl: null,
}));
`;

const POLICY = [
  "default-src 'self'",
  "img-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** Swagger UI, served from this origin alone. */
export function viewerFiles(): Record<string, ViewerFile> {
  const { resolve } = createRequire(import.meta.url);
  const read = (name: string): string => readFileSync(resolve(`swagger-ui-dist/${name}`), "utf8");
  return {
    "index.html": { type: "text/html", text: PAGE, contentSecurityPolicy: POLICY },
    "viewer.js": { type: "text/javascript", text: `${read("swagger-ui-bundle.js")};${START}` },
    "viewer.css": { type: "text/css", text: read("swagger-ui.css") },
  };
}
