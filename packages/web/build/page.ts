import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, type BuildResult, buildSync } from "esbuild";
import { BROWSERS, boardStyles } from "../../board/build/styles.ts";

const PACKAGE = new URL("..", import.meta.url);
const DESCRIPTION = "Minesweeper with no-guess boards, a daily board, hints and replays.";

export interface GamePage {
  readonly html: string;
  readonly contentSecurityPolicy: string;
  /** The files under `parts/`. Each is named after its content, so it can be cached for good. */
  readonly parts: Readonly<Record<string, string>>;
  readonly serviceWorker: string;
  readonly manifest: string;
}

/** The game's document, the files that it loads, and the policy that lets nothing else run. */
export function gamePage(): GamePage {
  const { parts, first } = splitScript();
  const script = bundle("src/start.ts", { define: { FIRST_PART: JSON.stringify(first) } });
  const style = bundle("src/styles/index.css");
  const flag = readFileSync(new URL("../board/src/styles/flag.svg", PACKAGE), "utf8").trim();

  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${DESCRIPTION}">
<title>Minesweeper</title>
<link rel="icon" href="${svgAddress(flag)}">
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
    `script-src ${hashSource(script)} 'self'`,
    `style-src ${hashSource(style)}`,
    // Only a trusted URL can start a worker, and each policy named below trusts only one.
    "worker-src 'self'",
    "manifest-src 'self'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types solver offline",
  ].join("; ");
  // The plotting library is as large as the game, and most visitors never need it.
  const offlineParts = Object.keys(parts).filter((name) => !name.startsWith("progress-"));
  const serviceWorker = bundle("src/offline/service-worker.ts", {
    format: "iife",
    define: {
      RELEASE: JSON.stringify(hashOf(html + contentSecurityPolicy + workerScript())),
      FIRST_PART: JSON.stringify(first),
      PARTS: JSON.stringify(offlineParts.map((name) => `parts/${name}`)),
    },
  });
  return { html, contentSecurityPolicy, parts, serviceWorker, manifest: manifestWith(flag) };
}

/** Its addresses are relative, so the app installs under any prefix. */
function manifestWith(flag: string): string {
  // A launcher may crop the icon to a circle, so the flag keeps to the middle.
  const inset = flag.replace("<svg", '<svg x="22" y="22" width="56" height="56"');
  const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path fill="#fff" d="M0 0h100v100H0z"/>${inset}</svg>`;
  return JSON.stringify({
    name: "Minesweeper",
    description: DESCRIPTION,
    start_url: "./",
    scope: "./",
    display: "standalone",
    icons: [
      { src: svgAddress(icon), type: "image/svg+xml", sizes: "any", purpose: "any maskable" },
    ],
  });
}

function svgAddress(svg: string): string {
  return `data:image/svg+xml,${svg.replaceAll('"', "'").replaceAll("#", "%23")}`;
}

/** One part has all that a first game needs. What the page reaches by `import()` is in the others. */
function splitScript(): { parts: Record<string, string>; first: string } {
  const main = "src/main.ts";
  const { outputFiles, metafile } = build(main, {
    splitting: true,
    outdir: "parts",
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    metafile: true,
    // esbuild makes a file for each set of screens that share code. As all of them now share the
    // whole of main, that stays one file, rather than dozens.
    inject: ["build/jsx.ts", main],
  });
  const outputs = Object.entries(metafile?.outputs ?? {});
  const [first = ""] = outputs.find(([, { inputs }]) => main in inputs) ?? [];
  return {
    parts: Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    first,
  };
}

/** The solver and the readers of board files. */
export function workerScript(): string {
  return bundle("src/worker/main.ts");
}

/** `<minesweeper-board>`. It loads as a module, or as a classic script, which takes no CORS. */
export function embedScript(): string {
  return bundle("../board/src/index.ts", { format: "iife" });
}

/** esbuild escapes `</script>` and `</style>`, so its output is safe to inline. */
function bundle(entry: string, options: BuildOptions = {}): string {
  return build(entry, options)
    .outputFiles.map(({ text }) => text)
    .join("");
}

function build(entry: string, options: BuildOptions): BuildResult<{ write: false }> {
  return buildSync({
    absWorkingDir: fileURLToPath(PACKAGE),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: BROWSERS,
    define: boardStyles(),
    jsxFactory: "h",
    jsxFragment: "Fragment",
    loader: { ".svg": "dataurl" },
    ...options,
    write: false,
  });
}

function hashSource(text: string): string {
  return `'sha256-${hashOf(text)}'`;
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("base64");
}
