// When a game was played. A date that is missing or absurd is no reason to refuse its replay.

const EARLIEST = Date.UTC(1990, 0);
const DAY_FIRST = /^(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)/;
const YEAR_FIRST = /^(\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d):(\d\d)/;

export function dateAt(epochMs: number): Date | undefined {
  return epochMs >= EARLIEST && epochMs <= Date.now() ? new Date(epochMs) : undefined;
}

/** From the year down to the second. The file has no time zone, and the reader's is the likeliest. */
export function localDate(parts: readonly (number | string | undefined)[]): Date | undefined {
  const [year = 0, month = 0, day = 0, ...time] = parts.map(Number);
  const date = new Date(year, month - 1, day, ...time);
  return year > 99 && date.getMonth() === month - 1 ? dateAt(date.getTime()) : undefined;
}

/** Converters pass a date on as they found it, so text may hold that of any program. */
export function dateIn(text = ""): Date | undefined {
  if (/^\d{9,10}$/.test(text)) return dateAt(Number(text) * 1000);
  if (/^\d{15,16}$/.test(text)) return dateAt(Number(text) / 1000);
  const [, day, month, year, ...time] = DAY_FIRST.exec(text) ?? [];
  return localDate(year ? [year, month, day, ...time] : (YEAR_FIRST.exec(text)?.slice(1) ?? []));
}
