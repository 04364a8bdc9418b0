import { readdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";
import { build } from "rolldown";

const FUNCTIONS = fileURLToPath(new URL("../functions", import.meta.url));

/** These modules make pages and scripts, with tools and files that a bundle will not have. */
const PREBUILT = /^@minesweeper\/(web\/page|reference\/viewer|local\/worker-source)$/;

/** Calls each function that such a module exports now, and gives a module of the results. */
async function prebuild(id: string): Promise<string> {
  const makers: Record<string, () => unknown> = await import(id);
  return Object.entries(makers)
    .map(([name, make]) => `export const ${name} = () => (${JSON.stringify(make())});`)
    .join("\n");
}

/**
 * Lambda puts its role's credentials in the environment. The SDK's other ways of finding some are a
 * quarter of a bundle, which every cold start would have to read.
 */
const alias = {
  "@aws-sdk/credential-provider-node": fileURLToPath(new URL("credentials.ts", import.meta.url)),
};

/** The SDK's ES modules shake down further than its CommonJS. */
const mainFields = ["module", "main"];

/** For a program in one file, such as the `minesweeper` command. */
export const BUNDLING: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  mainFields,
  alias,
  // Names stay and lines are short, for the stack traces in the logs.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  // These load native code or files of their own. Only the local server imports them.
  external: ["@photostructure/sqlite", "classic-level", "tinypool"],
  plugins: [
    {
      name: "prebuilt",
      setup(bundler) {
        const namespace = "prebuilt";
        bundler.onResolve({ filter: PREBUILT }, ({ path }) => ({ path, namespace }));
        bundler.onLoad({ filter: PREBUILT, namespace }, async ({ path }) => ({
          contents: await prebuild(path),
        }));
      },
    },
  ],
  logLevel: "warning",
};

/**
 * Writes a function to `index.js` in a folder of its own. What it loads with `import()` goes in other
 * files there, which a cold start does not read. esbuild can do that only for ES modules, and those
 * load more slowly than CommonJS.
 */
export async function bundleFunction(index: string, dir: string): Promise<void> {
  await rm(dir, { recursive: true, force: true });
  await build({
    input: { index },
    platform: "node",
    resolve: { mainFields, alias },
    plugins: [
      {
        name: "prebuilt",
        resolveId: { filter: { id: PREBUILT }, handler: (id) => id },
        load: { filter: { id: PREBUILT }, handler: prebuild },
      },
    ],
    // Neither is a fault: some functions need at once what most load later, and a page is slow to build.
    checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
    output: {
      dir,
      format: "cjs",
      dynamicImportInCjs: false,
      codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
      comments: false,
      minify: true,
      // For the stack traces in the logs.
      keepNames: true,
    },
  });
  // Without this, Node would take a bundle inside the checkout for an ES module.
  await writeFile(join(dir, "package.json"), '{"type":"commonjs"}\n');
}

export async function bundleFunctions(outdir: string): Promise<void> {
  const names = (await readdir(FUNCTIONS)).flatMap((file) =>
    file.endsWith(".ts") && file !== "index.ts" ? basename(file, ".ts") : [],
  );
  await Promise.all(
    names.map((name) => bundleFunction(join(FUNCTIONS, `${name}.ts`), join(outdir, name))),
  );
}
