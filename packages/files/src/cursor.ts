import { refuse } from "./board.ts";

/** Reads a binary file from front to back, and refuses one that ends too soon. */
export class Cursor {
  readonly #bytes: Uint8Array;
  #offset: number;

  constructor(bytes: Uint8Array, offset: number) {
    this.#bytes = bytes;
    this.#offset = offset;
  }

  get offset(): number {
    return this.#offset;
  }

  /** The bytes that have not been read. */
  get rest(): Uint8Array {
    return this.#bytes.subarray(this.#offset);
  }

  skip(count: number): void {
    const end = this.#offset + count;
    if (end > this.#bytes.length) {
      refuse(`It is cut short: it needs at least ${end} bytes, but it has ${this.#bytes.length}.`);
    }
    this.#offset = end;
  }

  take(count: number): Uint8Array {
    this.skip(count);
    return this.#bytes.subarray(this.#offset - count, this.#offset);
  }

  /** Unsigned and big-endian. */
  integer(bytes = 1): number {
    this.skip(bytes);
    let value = 0;
    for (let at = this.#offset - bytes; at < this.#offset; at++) {
      value = value * 256 + (this.#bytes[at] as number);
    }
    return value;
  }

  /** Two bytes, big-endian. */
  signedWord(): number {
    return (this.integer(2) << 16) >> 16;
  }

  /** A string ends with a zero byte. */
  skipStrings(count: number): void {
    for (let left = count; left > 0; ) if (this.integer() === 0) left--;
  }
}

/** A character for each of a few bytes. */
export function textOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}
