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

function write(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full, so the value lasts only as long as the page.
  }
}
