// Tests a write's condition, and makes an update's changes, as DynamoDB does.
import type { StoredItem } from "@minesweeper/service/platform/schema";
import type { Change, Condition, Path, Scalar } from "@minesweeper/service/platform/table";

type Entries = Readonly<Record<string, unknown>>;

const SIGNS = { "<": -1, "=": 0, ">": 1 };

export function meets(item: StoredItem | undefined, condition: Condition): boolean {
  if ("of" in condition) {
    const isMet = (part: Condition): boolean => meets(item, part);
    return condition.is === "all" ? condition.of.every(isMet) : condition.of.some(isMet);
  }
  const found = valueAt(item, condition.path);
  switch (condition.is) {
    case "absent":
      return found === undefined;
    case "present":
      return found !== undefined;
    case "fewer":
      if (found instanceof Set) return found.size < condition.than;
      return found instanceof Object && Object.keys(found).length < condition.than;
    case "containing":
      return found instanceof Set && found.has(condition.member);
    default:
      return compare(found, condition.value) === SIGNS[condition.is];
  }
}

function valueAt(map: unknown, path: Path): unknown {
  if (typeof path !== "string") return valueAt(valueAt(map, path[0]), path[1]);
  return map instanceof Object && Object.hasOwn(map, path) ? (map as Entries)[path] : undefined;
}

/** Strings go by their UTF-8 bytes. Values of different types have no order. */
function compare(found: unknown, value: Scalar): number | undefined {
  if (typeof value === "number") {
    return typeof found === "number" ? Math.sign(found - value) : undefined;
  }
  if (typeof value === "string") {
    return typeof found === "string" ? Buffer.from(found).compare(Buffer.from(value)) : undefined;
  }
  return found instanceof Uint8Array ? Buffer.compare(found, value) : undefined;
}

export function withChange(item: StoredItem, change: Change): StoredItem {
  if ("set" in change) {
    if (typeof change.set === "string") return { ...item, [change.set]: change.to };
    const [name, entry] = change.set;
    const map = item[name];
    if (!(map instanceof Object)) throw new TypeError(`The item has no map named ${name}.`);
    return { ...item, [name]: { ...map, [entry]: change.to } };
  }
  if ("remove" in change) {
    const left = membersOf(item, change.from).filter((member) => !change.remove.has(member));
    return { ...item, [change.from]: left.length > 0 ? new Set(left) : undefined };
  }
  const { add, to: name } = change;
  if (add instanceof Set) return { ...item, [name]: new Set([...membersOf(item, name), ...add]) };
  const count = item[name] ?? 0;
  if (typeof count !== "number") throw new TypeError(`The item's ${name} is not a number.`);
  return { ...item, [name]: count + add };
}

function membersOf(item: StoredItem, name: string): string[] {
  const set = item[name] ?? new Set();
  if (!(set instanceof Set)) throw new TypeError(`The item's ${name} is not a set.`);
  return [...set];
}
