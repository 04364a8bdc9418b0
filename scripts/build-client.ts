// Builds what `npm pack` puts in the client's tarball: its two entries, and their types.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT, writeClientDeclarations } from "./declarations.ts";

const entryPoints = ["index", "local"].map((name) => join(ROOT, `packages/client/src/${name}.ts`));
const dist = join(ROOT, "packages/client/dist");

rmSync(dist, { recursive: true, force: true });
buildSync({
  entryPoints,
  outdir: dist,
  bundle: true,
  // So that both entries have one `MinesweeperError`, and `hasCode` works across them.
  splitting: true,
  format: "esm",
  target: "es2022",
});
writeClientDeclarations(entryPoints, join(dist, "types"));
