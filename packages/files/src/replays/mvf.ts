// MVF, from Minesweeper Clone. An event is a sample of the mouse: the time, the place, and which
// buttons are down. From 0.97 on, a file has a header, and the bits of each sample are shuffled.
import type { Point } from "@minesweeper/engine";
import { type Board, refuse } from "../board.ts";
import { Cursor, textOf } from "../cursor.ts";
import { takeMbf } from "../mbf.ts";
import { localDate } from "./dates.ts";
import { Mouse, type Recording, type Replay } from "./mouse.ts";

interface Release {
  /** Where the date begins. */
  readonly from: number;
  /** The level, the mode and the results, between the date and the setting for question marks. */
  readonly resultBytes: number;
  readonly sampleBytes: number;
  /** Reads a sample, whose next bits `take` gives, the lowest first. */
  timeAndPlace(take: (bits: number) => number): { readonly ms: number } & Point;
}

const RELEASE_0_97: Release = {
  from: 74,
  resultBytes: 15,
  sampleBytes: 5,
  timeAndPlace: (take) => ({ y: take(9), x: take(9), ms: take(7) * 10 + take(10) * 1000 }),
};

const RELEASE_2006: Release = {
  from: 71,
  resultBytes: 5,
  sampleBytes: 6,
  timeAndPlace: (take) => ({ y: take(11) - 32, x: take(11) - 32, ms: take(22) }),
};

const SIGNATURE = "\x11Minesweeper Clone";
const YEAR_DIGIT_AT = 27;
/** By the last digit of the copyright's year. 2008 is an altered 0.97. */
const RELEASES: Readonly<Record<string, Release>> = {
  5: RELEASE_0_97,
  6: RELEASE_2006,
  7: RELEASE_2006,
  8: RELEASE_0_97,
};
/** Another altered 0.97 has a short header, which begins with two zeros. */
const UNSIGNED_FROM = 7;

const BUTTONS = ["l", "r", "m"] as const;
type Buttons = Record<(typeof BUTTONS)[number], unknown>;

export function isMvf(bytes: Uint8Array): boolean {
  return textOf(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

export function openMvf(bytes: Uint8Array): Recording {
  const start = textOf(new Cursor(bytes, 0).take(2));
  if (start === "\0\0") return openShuffled(bytes, { ...RELEASE_0_97, from: UNSIGNED_FROM });
  if (!SIGNATURE.startsWith(start)) return openPlain(bytes);
  const release = RELEASES[textOf(new Cursor(bytes, YEAR_DIGIT_AT).take(1))];
  if (!release)
    refuse("It is an MVF replay of an unknown version. Those up to 2007 are supported.");
  return openShuffled(bytes, release);
}

/** Presses come before releases, so that buttons which swap within a sample still chord. */
function follow(mouse: Mouse, down: Buttons, ms: number, pixel: Point): void {
  for (const it of BUTTONS) if (down[it] && !mouse.isDown(it)) mouse.act(`${it}c`, ms, pixel);
  for (const it of BUTTONS) if (!down[it] && mouse.isDown(it)) mouse.act(`${it}r`, ms, pixel);
}

// From 0.97 on

function openShuffled(bytes: Uint8Array, release: Release): Recording {
  const file = new Cursor(bytes, release.from);
  const [month, day] = file.take(2);
  const playedAt = localDate([file.integer(2), month, day, ...file.take(3)]);
  file.skip(release.resultBytes);
  const questionMarks = Boolean(file.integer());
  const board = takeMbf(file, 1);

  function readRest(): Replay {
    const mouse = new Mouse(board, { questionMarks });
    file.skip(file.integer()); // The player
    const order = orderOfBits(file.integer(2), release.sampleBytes);
    const samples = file.take(file.integer(3) * release.sampleBytes);
    let [at, next] = [0, 0];
    const take = (bits: number): number => {
      let value = 0;
      for (let bit = 0; bit < bits; bit++) {
        const place = order[next++] as number;
        value |= (((samples[at + (place >> 3)] as number) >> (place & 7)) & 1) << bit;
      }
      return value;
    };
    for (; at < samples.length; at += release.sampleBytes) {
      next = 0;
      const down = { r: take(1), m: take(1), l: take(1) };
      const sample = release.timeAndPlace(take);
      follow(mouse, down, sample.ms, sample);
    }
    return mouse.finish({ playedAt });
  }
  return { board, readRest };
}

/** The key gives a decimal digit for each bit of a sample, and the bits are sorted by their digits. */
function orderOfBits(key: number, sampleBytes: number): number[] {
  const { sqrt, sin, cos } = Math;
  const [low, high] = [sqrt(key), sqrt(key + 1000)];
  const digits = [
    cos(sqrt(low + 1000) + 1000),
    sin(sqrt(high)),
    cos(sqrt(low + 1000)),
    sin(sqrt(low) + 1000),
    cos(sqrt(high + 1000)),
    sin(sqrt(high + 1000)),
  ]
    .slice(0, sampleBytes)
    .flatMap((wave) => [...`${Math.round(Math.abs(wave) * 1e8)}`.padStart(8, "0").slice(0, 8)]);
  return [...digits.keys()].sort((a, b) => Number(digits[a]) - Number(digits[b]));
}

// Up to 0.96

const PLAIN_SAMPLE_BYTES = 8;
const TIME_BYTES = 3;
const NAME_BYTES = 100;
/** A sample has one byte for its seconds. */
const WRAP_MS = 256_000;

function openPlain(bytes: Uint8Array): Recording {
  const file = new Cursor(bytes, 0);
  const board = takeMbf(file);
  return { board, readRest: () => readPlainGame(file, board) };
}

/** Nothing counts the samples. They end where their times stop fitting the game's, which follows. */
function readPlainGame(file: Cursor, board: Board): Replay {
  const mouse = new Mouse(board, { questionMarks: Boolean(file.take(2)[0]) });
  const trailer = TIME_BYTES + bytesAfterTime(file.rest);
  const samples = new Cursor(file.take(Math.max(file.rest.length - trailer, 0)), 0);
  const endMs = file.integer(2) * 1000 + file.integer() * 10;

  let last = { ms: 0, x: 0, y: 0 };
  for (let left = samples.rest.length; left >= PLAIN_SAMPLE_BYTES - 1; left -= PLAIN_SAMPLE_BYTES) {
    let ms = last.ms - (last.ms % WRAP_MS) + samples.integer() * 1000 + samples.integer() * 10;
    if (ms < last.ms) ms += WRAP_MS;
    if (ms > endMs) break;
    const buttons = samples.integer();
    last = { ms, x: samples.integer(2), y: samples.integer(2) };
    follow(mouse, { l: buttons & 1, m: buttons & 2, r: buttons & 4 }, ms, last);
    if (left >= PLAIN_SAMPLE_BYTES) samples.skip(1);
  }
  // The release that ends the game is not always recorded.
  follow(mouse, { l: false, r: false, m: false }, last.ms, last);
  // In a cut file, other bytes are taken for the time, which then does not meet the last sample.
  const isWhole = samples.rest.length < 2 * PLAIN_SAMPLE_BYTES && endMs - last.ms < 1000;
  if (!mouse.isOver && !isWhole)
    refuse("It is cut short or damaged: its time does not fit its clicks.");
  return mouse.finish({});
}

/** 0.76 added a name padded with spaces, and 0.8 a longer checksum. A cut file ends in none of these ways. */
function bytesAfterTime(rest: Uint8Array): number {
  const end = textOf(rest.subarray(-30));
  if (/^[ -\xff]{8}\0.{20}\0$/s.test(end)) return NAME_BYTES + 22;
  if (/ {3}[ -~]{9}\d$/.test(end)) return NAME_BYTES + 10;
  if (/[ -~]{9}\d$/.test(end)) return 10;
  refuse("It is cut short or damaged: it does not end with a checksum.");
}
