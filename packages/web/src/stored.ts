import { type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

/** A signal that outlives the page and is the same in every tab. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  return storedIn("localStorage", `minesweeper.${name}`, initial);
}

/** A signal that outlives a reload, and that each tab has for itself. */
export function storedInTab<Value>(name: string, initial: Value): Signal<Value> {
  return storedIn("sessionStorage", `minesweeper.${name}`, initial);
}

export interface Records<Value> {
  get(id: string): Value | undefined;
  all(): Value[];
  /** Tells whether it will outlive the page. */
  set(id: string, value: Value): boolean;
  delete(id: string): void;
}

/** Each record has a key of its own, so tabs that write at the same moment lose none of each other's. */
export function storedRecords<Value>(name: string): Records<Value> {
  const prefix = `minesweeper.${name}.`;
  const unwritten = new Map<string, Value>();
  const valueAt = (key: string): Value | undefined =>
    unwritten.get(key) ?? read("localStorage", key, undefined);
  return {
    get: (id) => valueAt(prefix + id),
    all: () =>
      [...new Set([...storedKeys(), ...unwritten.keys()])]
        .filter((key) => key.startsWith(prefix))
        .flatMap((key) => valueAt(key) ?? []),
    set(id, value) {
      const isWritten = write("localStorage", prefix + id, value);
      if (isWritten) unwritten.delete(prefix + id);
      else unwritten.set(prefix + id, value);
      return isWritten;
    },
    delete(id) {
      unwritten.delete(prefix + id);
      write("localStorage", prefix + id, null);
    },
  };
}

function storedIn<Value>(area: Area, key: string, initial: Value): Signal<Value> {
  let saved = read(area, key, initial);
  const value = signal(saved);
  // What was only read is not written back, as it could undo another tab's newer write.
  value.subscribe((latest) => {
    if (latest !== saved) write(area, key, latest);
    saved = latest;
  });
  function readAgain(): void {
    const latest = read(area, key, initial);
    if (JSON.stringify(latest) === JSON.stringify(saved)) return;
    saved = latest;
    value.value = latest;
  }
  addEventListener("storage", (event) => event.key === key && readAgain());
  // A page that Back brings out of the browser's cache has heard of nothing meanwhile.
  addEventListener("pageshow", (event) => event.persisted && readAgain());
  return value;
}

function read<Value>(area: Area, key: string, initial: Value): Value {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null") ?? initial;
  } catch {
    return initial;
  }
}

function write(area: Area, key: string, value: unknown): boolean {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    // Storage is blocked or full, so the value lasts only as long as the page.
    return false;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
