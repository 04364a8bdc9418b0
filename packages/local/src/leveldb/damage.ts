// Finds what is missing from a LevelDB's folder, without opening it. LevelDB itself passes over a
// lost log or a short manifest in silence, and then deletes the files that it no longer knows of.
// The formats are those of LevelDB's doc/log_format.md and db/version_edit.cc.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import crc32c from "crc-32/crc32c.js";

const BLOCK_BYTES = 32_768;
const HEADER_BYTES = 7;
const FRAGMENT = { full: 1, first: 2, middle: 3, last: 4 };
const TAG = { comparator: 1, logNumber: 2, compactPointer: 5, deletedFile: 6, newFile: 7 };

/** Any file but those that LevelDB makes before its first opening is complete. */
const SIGN_OF_USE = /^CURRENT$|^MANIFEST-(?!000001)|\.(ldb|log)$/;

export function holdsLevelDb(path: string): boolean {
  return existsSync(path) && readdirSync(path).some((name) => SIGN_OF_USE.test(name));
}

function logSizes(path: string): Record<string, number> {
  const logs = readdirSync(path).filter((name) => name.endsWith(".log"));
  return Object.fromEntries(logs.map((name) => [name, statSync(join(path, name)).size]));
}

export interface LastStop {
  /** If not, the last write may have been cut short. Nobody was told that it was saved. */
  readonly wasClean: boolean;
  /** As they were at a clean stop. LevelDB never uses a log's name again. */
  readonly logSizes: Readonly<Record<string, number>>;
}

/** The first fault, such as `CURRENT is missing`. It does not read inside the table files. */
export function findDamage(path: string, lastStop: LastStop): string | undefined {
  const has = (name: string): boolean => existsSync(join(path, name));
  const read = (name: string): Buffer => readFileSync(join(path, name));

  if (!has("CURRENT")) return "CURRENT is missing";
  const manifest = /^(MANIFEST-\d+)\n$/.exec(read("CURRENT").toString())?.[1];
  if (!manifest) return "CURRENT is cut short or garbled";
  if (!has(manifest)) return `${manifest} is missing`;
  const edits = recordsOf(read(manifest), lastStop.wasClean);
  const { logNumber, tableSizes } = liveFiles(edits ?? []);
  if (logNumber === undefined) return `${manifest} is cut short or garbled`;

  for (const [name, size] of tableSizes) {
    if (!has(name)) return `${name} is missing`;
    if (statSync(join(path, name)).size < size) return `${name} is cut short`;
  }

  const firstLog = fileName(logNumber, "log");
  if (logNumber > 0 && !has(firstLog)) return `${firstLog} is missing`;
  for (const [name, size] of Object.entries(logSizes(path))) {
    if (Number.parseInt(name, 10) < logNumber) continue;
    if (size < (lastStop.logSizes[name] ?? 0)) return `${name} is cut short`;
    if (!recordsOf(read(name), lastStop.wasClean)) return `${name} is cut short or garbled`;
  }
  return undefined;
}

function fileName(number: number, extension: string): string {
  return `${String(number).padStart(6, "0")}.${extension}`;
}

/** A log's or a manifest's records, or nothing if one is broken that a crash did not break. */
function recordsOf(file: Buffer, mustEndWhole: boolean): Buffer[] | undefined {
  const records: Buffer[] = [];
  let parts: Buffer[] = [];
  let isBroken = false;
  for (const fragment of fragmentsOf(file)) {
    if (!fragment) {
      isBroken = true;
    } else if (!isBroken) {
      parts.push(fragment.data);
      if (fragment.type === FRAGMENT.first || fragment.type === FRAGMENT.middle) continue;
      records.push(Buffer.concat(parts));
      parts = [];
    } else if (fragment.type === FRAGMENT.full || fragment.type === FRAGMENT.first) {
      // A crash breaks only the last record.
      return undefined;
    }
  }
  return mustEndWhole && (isBroken || parts.length > 0) ? undefined : records;
}

/** Gives `undefined` for a fragment that fails its checksum. */
function* fragmentsOf(file: Buffer): Generator<{ type: number; data: Buffer } | undefined> {
  for (let start = 0; start < file.length; start += BLOCK_BYTES) {
    const block = file.subarray(start, start + BLOCK_BYTES);
    // Where no header fits, the rest of a block is padding.
    for (let at = 0; at < block.length && at + HEADER_BYTES <= BLOCK_BYTES; ) {
      if (at + HEADER_BYTES > block.length) return yield undefined;
      const end = at + HEADER_BYTES + block.readUInt16LE(at + 4);
      const typeAndData = block.subarray(at + 6, end);
      const isWhole = block.readUInt32LE(at) === maskedChecksum(typeAndData);
      yield isWhole ? { type: typeAndData.readUInt8(), data: typeAndData.subarray(1) } : undefined;
      at = end;
    }
  }
}

function maskedChecksum(bytes: Buffer): number {
  const crc = crc32c.buf(bytes);
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}

/** Plays a manifest's edits through, for the oldest log and the table files that are in use. */
function liveFiles(edits: Buffer[]): { logNumber?: number; tableSizes: Map<string, number> } {
  const bytes = Buffer.concat(edits);
  const tableSizes = new Map<string, number>();
  let logNumber: number | undefined;
  let at = 0;

  function varint(): number {
    const byte = bytes.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * varint();
  }
  function skipText(): void {
    const length = varint();
    at += length;
  }

  while (at < bytes.length) {
    const tag = varint();
    // Every field begins with a number: its value, a level or a length.
    const first = varint();
    if (tag === TAG.comparator) at += first;
    if (tag === TAG.logNumber) logNumber = first;
    if (tag === TAG.compactPointer) skipText();
    if (tag === TAG.deletedFile) tableSizes.delete(fileName(varint(), "ldb"));
    if (tag === TAG.newFile) {
      tableSizes.set(fileName(varint(), "ldb"), varint());
      // Its smallest and its largest key.
      skipText();
      skipText();
    }
  }
  return { logNumber, tableSizes };
}
