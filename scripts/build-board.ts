// Builds what `npm pack` puts in the board's tarball: one module, and its types.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { boardStyles } from "../packages/board/build/styles.ts";
import { ROOT, writeClientDeclarations } from "./declarations.ts";

const entryPoint = join(ROOT, "packages/board/src/index.ts");
const dist = join(ROOT, "packages/board/dist");

rmSync(dist, { recursive: true, force: true });
buildSync({
  entryPoints: [entryPoint],
  outdir: dist,
  bundle: true,
  define: boardStyles(),
  format: "esm",
  target: "es2022",
});
writeClientDeclarations([entryPoint], join(dist, "types"));
