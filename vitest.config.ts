import { configDefaults, defineConfig } from "vitest/config";

export default defineConfig({
  resolve: {
    alias: {
      "@minesweeper/client/errors": "/packages/client/src/errors.ts",
      "@minesweeper/client/examples": "/packages/client/examples",
      "@minesweeper/client/local": "/packages/client/src/local.ts",
      "@minesweeper/client": "/packages/client/src/index.ts",
    },
  },
  test: {
    include: ["{packages,test}/**/*.test.ts"],
    // These need more than Node: `npm run test:browser` and `npm run test:install`.
    exclude: [...configDefaults.exclude, "test/browser/**", "test/installing/**", "test/lambda/**"],
    coverage: {
      include: ["packages/{engine,solver,contract,service,client}/src/**", "functions/**"],
      exclude: ["**/testing/**"],
      reporter: [["text", { skipFull: true }], "html"],
      thresholds: { "packages/engine/**": { lines: 97 }, "packages/service/**": { lines: 97 } },
    },
    env: {
      POWERTOOLS_LOG_LEVEL: "SILENT",
      AWS_EC2_METADATA_DISABLED: "true",
      CDK_DISABLE_CLI_TELEMETRY: "true",
    },
    // The tests' identity provider warns that it is not set up for production.
    onConsoleLog: (line) => !line.includes("oidc-provider"),
    // Much of a test's time is spent waiting, so even two cores keep three workers busy.
    maxWorkers: "150%",
    // Files share a worker's modules, since loading the SDK afresh takes longer than most of them do.
    isolate: false,
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
