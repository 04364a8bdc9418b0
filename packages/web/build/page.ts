import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { BROWSERS, boardStyles } from "../../board/build/styles.ts";

const PACKAGE = new URL("..", import.meta.url);

/** The game as one document, and the policy that lets nothing but its worker run beside it. */
export function gamePage(): { html: string; contentSecurityPolicy: string } {
  const script = bundle("src/main.tsx");
  const style = bundle("src/styles/index.css");
  const icon = readFileSync(new URL("../board/src/styles/flag.svg", PACKAGE), "utf8").trim();

  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="Minesweeper with no-guess boards, a daily board, hints and replays.">
<title>Minesweeper</title>
<link rel="icon" href="data:image/svg+xml,${icon.replaceAll('"', "'").replaceAll("#", "%23")}">
<style>${style}</style>
</head>
<body>
<noscript>The game needs JavaScript.</noscript>
<script type="module">${script}</script>
</body>
</html>
`;
  const contentSecurityPolicy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    // Only a trusted URL can start a worker, and the one policy named below trusts only the solver's.
    "worker-src 'self'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types solver",
  ].join("; ");
  return { html, contentSecurityPolicy };
}

/** The solver and the readers of board files. */
export function workerScript(): string {
  return bundle("src/worker/main.ts");
}

/** `<minesweeper-board>`. It loads as a module, or as a classic script, which takes no CORS. */
export function embedScript(): string {
  return bundle("../board/src/index.ts", "iife");
}

/** esbuild escapes `</script>` and `</style>`, so its output is safe to inline. */
function bundle(entry: string, format: "esm" | "iife" = "esm"): string {
  const { outputFiles } = buildSync({
    absWorkingDir: fileURLToPath(PACKAGE),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format,
    target: BROWSERS,
    define: boardStyles(),
    jsxFactory: "h",
    jsxFragment: "Fragment",
    inject: entry.endsWith(".tsx") ? ["build/jsx.ts"] : [],
    loader: { ".svg": "dataurl" },
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
