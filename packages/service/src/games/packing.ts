// DynamoDB bills a write by the kilobyte, so boards and moves are stored as tightly packed bytes.
import { MOVE_KINDS, type MoveKind } from "@minesweeper/engine";
import type { KnownWriter, StoredMove } from "./game.ts";

const MOVE_BYTES = 8;
const TIME_BYTES = 5;
const KIND_BITS = 3;
export const LAST_SEAT = 0xff >> KIND_BITS;

/** Packs small values into bytes, the first value in the lowest bits. */
export function packBits(values: Uint8Array, bits: 1 | 2): Uint8Array {
  const packed = new Uint8Array(Math.ceil((values.length * bits) / 8));
  for (let index = 0; index < values.length; index++) {
    const at = index * bits;
    packed[at >> 3] = (packed[at >> 3] ?? 0) | ((values[index] ?? 0) << (at & 7));
  }
  return packed;
}

export function unpackBits(packed: Uint8Array, bits: 1 | 2, count: number): Uint8Array {
  const values = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    const at = index * bits;
    values[index] = ((packed[at >> 3] ?? 0) >> (at & 7)) & ((1 << bits) - 1);
  }
  return values;
}

/**
 * Each move is its kind, x and y in a byte each, then `atMs` in five bytes, big-endian. Its seat is
 * in the bits above the kind.
 */
export function packMoves(moves: readonly StoredMove[]): Uint8Array {
  const packed = Buffer.alloc(moves.length * MOVE_BYTES);
  for (const [index, { kind, x, y, atMs, seat = 0 }] of moves.entries()) {
    const at = index * MOVE_BYTES;
    packed.set([MOVE_KINDS.indexOf(kind) | (seat << KIND_BITS), x, y], at);
    packed.writeUIntBE(atMs, at + 3, TIME_BYTES);
  }
  return packed;
}

export function unpackMoves(packed: Uint8Array): StoredMove[] {
  const bytes = Buffer.from(packed);
  return Array.from({ length: bytes.length / MOVE_BYTES }, (_, index) => {
    const at = index * MOVE_BYTES;
    const seat = bytes.readUInt8(at) >> KIND_BITS;
    const move = {
      kind: MOVE_KINDS[bytes.readUInt8(at) - (seat << KIND_BITS)] as MoveKind,
      x: bytes.readUInt8(at + 1),
      y: bytes.readUInt8(at + 2),
      atMs: bytes.readUIntBE(at + 3, TIME_BYTES),
    };
    return seat > 0 ? { ...move, seat } : move;
  });
}

/** Each is eight bytes. */
export function packWriteIds(ids: readonly string[]): Uint8Array {
  return Buffer.from(ids.join(""), "hex");
}

export function unpackWriteIds(packed: Uint8Array): string[] {
  return Buffer.from(packed).toString("hex").match(/.{16}/g) ?? [];
}

const WRITER_BYTES = 16;

/** Each writer is its id in six bytes, `next` and `version` in four each, and `skipped` in two. */
export function packWriters(writers: readonly KnownWriter[]): Uint8Array {
  const packed = Buffer.alloc(writers.length * WRITER_BYTES);
  for (const [index, { id, next, version, skipped }] of writers.entries()) {
    const at = index * WRITER_BYTES;
    packed.write(id, at, "hex");
    packed.writeUInt32BE(next, at + 6);
    packed.writeUInt32BE(version, at + 10);
    packed.writeUInt16BE(skipped, at + 14);
  }
  return packed;
}

export function unpackWriters(packed: Uint8Array): KnownWriter[] {
  const bytes = Buffer.from(packed);
  return Array.from({ length: bytes.length / WRITER_BYTES }, (_, index) => {
    const at = index * WRITER_BYTES;
    return {
      id: bytes.toString("hex", at, at + 6),
      next: bytes.readUInt32BE(at + 6),
      version: bytes.readUInt32BE(at + 10),
      skipped: bytes.readUInt16BE(at + 14),
    };
  });
}
