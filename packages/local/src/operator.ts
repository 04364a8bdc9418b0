// Without ADMIN_KEY_HASH, the server makes an operator's key and keeps it in its data folder, with its
// own address. Whoever can read that folder can then run `minesweeper admin` with no set-up.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readJson, writeDurably } from "./files.ts";

const FILE = "operator.json";

export interface Operator {
  readonly key: string;
  readonly url: string;
}

export function newOperatorKey(): string {
  return randomBytes(32).toString("base64url");
}

export function operatorOf(dataDir: string): Partial<Operator> {
  return readJson(join(dataDir, FILE));
}

/** A server on a full disk must still start, so a failure here only gives a warning. */
export function keepOperator(dataDir: string, operator: Partial<Operator>): Promise<void> {
  return writeDurably(join(dataDir, FILE), JSON.stringify(operator)).catch((error: Error) =>
    console.error(`Cannot keep the operator's key in ${dataDir}: ${error.message}`),
  );
}
