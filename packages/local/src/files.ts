// Small files that survive a power cut, whole or not at all.
import { readFileSync } from "node:fs";
import { open, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** These files hold no games, so one that cannot be read counts as saying nothing. */
export function readJson<Content>(file: string): Partial<Content> {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return {};
  }
}

export async function writeDurably(file: string, text: string): Promise<void> {
  await writeFile(`${file}.new`, text, { mode: 0o600 });
  await publish(`${file}.new`, file);
}

/** Syncs a finished file, and only then gives it its name. */
export async function publish(draft: string, file: string): Promise<void> {
  await sync(draft, "r+");
  await renameDurably(draft, file);
}

export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  // A name survives a power cut only once its folder is synced. Windows has no such call.
  if (process.platform !== "win32") await sync(dirname(to), "r");
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}
