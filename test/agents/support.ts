import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "@minesweeper/agents";
import { vi } from "vitest";
import { scratchFolder } from "../support/process.ts";

/** Runs a command in this process, and gives what it printed. */
export async function run(name, ...args) {
  const [out, err] = ["log", "error"].map((method) =>
    vi.spyOn(console, method).mockImplementation(() => {}),
  );
  try {
    const code = await runCommand(name, args.map(String), "1.2.3");
    return { code, out: out.mock.calls.join("\n"), err: err.mock.calls.join("\n") };
  } finally {
    for (const spy of [out, err]) spy.mockRestore();
  }
}

export function file(name, content) {
  const path = join(scratchFolder(), name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export const linesOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
export const boardsOf = (path) => linesOf(path).filter((line) => "board" in line);

/** Its start opens all but the mine and the cell below it, which one number proves safe. */
export const LEVEL = { layout: ["...", "...", "..*", "..."], start: { x: 0, y: 0 } };

export const levels = (list) => ["--levels", file("levels.json", JSON.stringify(list))];
