import { RuleError } from "@minesweeper/engine";
import { Stop, withoutKey } from "./stop.ts";

const COMMANDS = {
  mcp: async () => (await import("./mcp.ts")).serve,
  eval: async () => (await import("./eval/command.ts")).evaluate,
  report: async () => (await import("./report/command.ts")).report,
};

/** Runs `minesweeper mcp`, `eval` or `report`, and gives its exit code. */
export async function runCommand(
  name: keyof typeof COMMANDS,
  args: string[],
  release: string,
): Promise<number> {
  try {
    await (await COMMANDS[name]())(args, release);
    return 0;
  } catch (error) {
    // An error with a `syscall` is the system's, such as a missing file, and names its path.
    const isPlain =
      error instanceof Stop || error instanceof RuleError || "syscall" in Object(error);
    if (!isPlain) throw error;
    console.error(withoutKey((error as Error).message));
    return error instanceof Stop ? error.exitCode : 1;
  }
}
