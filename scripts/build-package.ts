// Builds `dist`, which is all that an installed package holds: the command, the engine and the solver.
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { BUNDLING, bundleFunctions } from "../lib/bundles.ts";
import { ROOT, writeDeclarations } from "./declarations.ts";

const dist = join(ROOT, "dist");
const libraries = {
  engine: "packages/engine/src/index.ts",
  solver: "packages/solver/src/index.ts",
  files: "packages/files/src/index.ts",
  "no-guess": "packages/solver/src/no-guess/index.ts",
};

await rm(dist, { recursive: true, force: true });
await build({
  ...BUNDLING,
  entryPoints: [join(ROOT, "bin/minesweeper.ts")],
  outfile: join(dist, "minesweeper.cjs"),
  // The agents are a file of their own, which a server never reads.
  alias: { ...BUNDLING.alias, "@minesweeper/agents": "./agents.cjs" },
  external: [...(BUNDLING.external ?? []), "./agents.cjs"],
});
await build({
  ...BUNDLING,
  entryPoints: [join(ROOT, "packages/agents/src/index.ts")],
  outfile: join(dist, "agents.cjs"),
});

// Most CDK apps are CommonJS, and the others can import that too.
const cdk = join(dist, "cdk");
await bundleFunctions(join(cdk, "functions"));
await build({
  ...BUNDLING,
  entryPoints: [join(ROOT, "lib/index.ts")],
  outfile: join(cdk, "index.js"),
  external: ["aws-cdk-lib", "constructs"],
});
await writeFile(join(cdk, "package.json"), '{"type":"commonjs"}\n');
writeDeclarations(["lib/index.ts", "lib/minesweeper.ts", "lib/props.ts"], join(cdk, "types"), ".");

// Splitting keeps one `RuleError` for all of them, so that `instanceof` works across them.
await build({
  absWorkingDir: ROOT,
  entryPoints: libraries,
  outdir: dist,
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2023",
});
writeDeclarations(Object.values(libraries), join(dist, "types"));
