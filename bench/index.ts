// npm run bench -- [suite] [its flags]
const SUITES: Record<string, () => Promise<{ run(flags: string[]): void | Promise<void> }>> = {
  agents: () => import("./agents/index.ts"),
  service: () => import("./service/index.ts"),
  solver: () => import("./solver/index.ts"),
};

const given = process.argv.slice(2);
const [name = "", ...flags] = given[0]?.startsWith("-") === false ? given : ["service", ...given];
const load = SUITES[name];
if (load) {
  await (await load()).run(flags);
} else {
  console.error(`Usage: npm run bench -- [${Object.keys(SUITES).join("|")}] [flags]`);
  process.exitCode = 2;
}
