// Times `minesweeper eval --agent solver` against solving the same boards with no scores and no file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { BUNDLING } from "../../lib/bundles.ts";

/** It runs bundled in plain Node, as the installed command does. */
export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "agents-bench-"));
  try {
    const outfile = join(folder, "main.cjs");
    const entryPoints = [fileURLToPath(new URL("main.ts", import.meta.url))];
    await build({ ...BUNDLING, entryPoints, outfile });
    execFileSync(process.execPath, [outfile], {
      cwd: folder,
      stdio: ["ignore", "inherit", "pipe"],
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
