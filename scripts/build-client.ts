// Builds what `npm pack` puts in the client's tarball: its two entries, and their types.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT, writeDeclarations } from "./declarations.ts";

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
writeDeclarations(
  [...entryPoints, "packages/contract/src/wire.ts", "packages/engine/src/index.ts"],
  join(dist, "types"),
);
// The contract's types are inferred with valibot's. A copy keeps the client free of dependencies.
const valibot = join(ROOT, "node_modules/valibot");
cpSync(join(valibot, "dist/index.d.mts"), join(dist, "types/valibot/index.d.mts"));
cpSync(join(valibot, "LICENSE.md"), join(dist, "types/valibot/LICENSE.md"));
