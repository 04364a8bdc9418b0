import { readdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";

const FUNCTIONS = fileURLToPath(new URL("../functions", import.meta.url));

/**
 * These modules make pages and scripts, with tools and files that a bundle will not have. Each function that
 * they export is called now, and replaced by its result.
 */
const prebuilt: Plugin = {
  name: "prebuilt",
  setup(bundler) {
    const namespace = "prebuilt";
    const filter = /^@minesweeper\/(web\/page|reference\/viewer|local\/worker-source)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, async ({ path }) => {
      const makers: Record<string, () => unknown> = await import(path);
      const lines = Object.entries(makers).map(
        ([name, make]) => `export const ${name} = () => (${JSON.stringify(make())});`,
      );
      return { contents: lines.join("\n") };
    });
  },
};

/**
 * Lambda puts its role's credentials in the environment. The SDK's other ways of finding some are a
 * quarter of a bundle, which every cold start would have to read.
 */
const credentialsFromEnvironment: Plugin = {
  name: "credentials",
  setup(bundler) {
    const namespace = "credentials";
    const filter = /^@aws-sdk\/credential-provider-node$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, () => ({
      contents: 'export { fromEnv as defaultProvider } from "@aws-sdk/credential-provider-env";',
      resolveDir: FUNCTIONS,
    }));
  },
};

export const BUNDLING: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  // CommonJS loads faster, and the SDK's ES modules shake down further.
  format: "cjs",
  mainFields: ["module", "main"],
  // Names stay and lines are short, for the stack traces in the logs.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  // These load native code or files of their own. Only the local server imports them.
  external: ["@photostructure/sqlite", "classic-level", "tinypool"],
  plugins: [prebuilt, credentialsFromEnvironment],
  logLevel: "warning",
};

/** Writes each function's bundle to `<outdir>/<name>/index.js`. One call for all keeps a synth quick. */
export async function bundleFunctions(outdir: string): Promise<void> {
  const files = (await readdir(FUNCTIONS)).filter(
    (file) => file.endsWith(".ts") && file !== "index.ts",
  );
  const names = files.map((file) => basename(file, ".ts"));
  const entryPoints = names.map((name) => ({ in: join(FUNCTIONS, name), out: `${name}/index` }));
  await build({ ...BUNDLING, entryPoints, outdir });
  // Without this, Node would take a bundle inside the checkout for an ES module.
  for (const name of names)
    await writeFile(join(outdir, name, "package.json"), '{"type":"commonjs"}\n');
}
