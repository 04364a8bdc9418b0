import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Writes the types of some entry points to `<outdir>/<package>/src`, with those of the workspace
 * packages that they use. Those are not published, so imports of them become relative.
 */
export function writeDeclarations(
  entryPoints: readonly string[],
  outdir: string,
  rootDir = "packages",
): void {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags =
    "--ignoreConfig --declaration --emitDeclarationOnly --noCheck --allowImportingTsExtensions";
  const layout = ["--module", "nodenext", "--rootDir", rootDir, "--outDir", outdir];
  execFileSync(process.execPath, [tsc, ...flags.split(" "), ...layout, ...entryPoints], {
    cwd: ROOT,
    stdio: "inherit",
  });

  const files = readdirSync(outdir, { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.endsWith(".d.ts"))) {
    const path = join(outdir, file);
    const top = relative(dirname(path), outdir).replaceAll(sep, posix.sep);
    const text = readFileSync(path, "utf8")
      .replace(
        /"@minesweeper\/(\w+)(?:\/([\w-]+))?"/g,
        (_, name, entry = "index") => `"${top}/${name}/src/${entry}.js"`,
      )
      .replaceAll('"valibot"', `"${top}/valibot/index.mjs"`)
      .replace(/\.ts"/g, '.js"');
    writeFileSync(path, text);
  }
}

/** The same for a package whose types lead to the client's, and so to the contract's. */
export function writeClientDeclarations(entryPoints: readonly string[], outdir: string): void {
  const used = ["client/src/index.ts", "contract/src/wire.ts", "engine/src/index.ts"];
  writeDeclarations([...entryPoints, ...used.map((path) => `packages/${path}`)], outdir);
  // The contract's types are inferred with valibot's. A copy keeps the package free of dependencies.
  const valibot = join(ROOT, "node_modules/valibot");
  cpSync(join(valibot, "dist/index.d.mts"), join(outdir, "valibot/index.d.mts"));
  cpSync(join(valibot, "LICENSE.md"), join(outdir, "valibot/LICENSE.md"));
}
