// Reads what a user gives a command: its flags and its files.
import { readFileSync } from "node:fs";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { fieldErrorsOf } from "@minesweeper/contract";
import * as v from "valibot";
import { Stop } from "./stop.ts";

export function readFlags<const Config extends ParseArgsConfig>(
  command: string,
  config: Config,
): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new Stop(`${(error as Error).message}\nSee minesweeper ${command} --help.`);
  }
}

/** UTF-8, or what its byte-order mark says. */
export function readText(path: string): string {
  try {
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw new Stop(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Stop(`${where} is not JSON: ${(error as Error).message}`);
  }
}

/** `where` goes before the sentence that names the field at fault. */
export function checked<Value>(
  schema: v.GenericSchema<unknown, Value>,
  given: unknown,
  where = "",
): Value {
  const { success, output, issues } = v.safeParse(schema, given);
  if (success) return output;
  throw new Stop(where + fieldErrorsOf(issues)[0]?.sentence);
}

export function webAddress(flag: string, given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Stop(`${flag} must be an address that starts with http:// or https://.`);
}
