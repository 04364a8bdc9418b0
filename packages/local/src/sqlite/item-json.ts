// An item is kept in DynamoDB's JSON, converted by DynamoDB's own library, so that a value comes back
// from either store with the same type.
import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import { marshall, unmarshall } from "@aws-sdk/util-dynamodb";
import type { StoredItem } from "@minesweeper/service/platform/schema";
import { MOST_BYTES } from "@minesweeper/service/platform/table";

type Attributes = Record<string, AttributeValue>;

/** It refuses an item that would be too large for DynamoDB. */
export function itemToJson(item: StoredItem): string {
  const attributes = attributesOf(item);
  convertBytes(Object.values(attributes), (bytes: Uint8Array) =>
    Buffer.from(bytes).toString("base64"),
  );
  const json = JSON.stringify(attributes);
  // The JSON is the longer, so few items need to be counted.
  if (
    Buffer.byteLength(json) > MOST_BYTES.item &&
    bytesOfAll(attributesOf(item)) > MOST_BYTES.item
  ) {
    throw new RangeError(`An item may have ${MOST_BYTES.item} bytes at most.`);
  }
  return json;
}

function attributesOf(item: StoredItem): Attributes {
  return marshall(item, { removeUndefinedValues: true });
}

export function itemFromJson(json: string): StoredItem {
  const attributes: Attributes = JSON.parse(json);
  convertBytes(
    Object.values(attributes),
    (text: string) => new Uint8Array(Buffer.from(text, "base64")),
  );
  return unmarshall(attributes) as StoredItem;
}

/** JSON has bytes as base64. This changes them in place, at any depth. */
function convertBytes<From, To>(values: AttributeValue[], convert: (from: From) => To): void {
  for (const value of values) {
    if (value.B !== undefined) Object.assign(value, { B: convert(value.B as From) });
    else if (value.BS) Object.assign(value, { BS: (value.BS as From[]).map(convert) });
    else if (value.L) convertBytes(value.L, convert);
    else if (value.M) convertBytes(Object.values(value.M), convert);
  }
}

// Sizes, as DynamoDB counts them

function bytesOfAll(attributes: Attributes): number {
  return sum(
    Object.entries(attributes),
    ([name, value]) => Buffer.byteLength(name) + bytesOf(value),
  );
}

function bytesOf({ S, N, B, SS, NS, BS, L, M }: AttributeValue): number {
  if (L) return 3 + L.length + sum(L, bytesOf);
  if (M) return 3 + Object.keys(M).length + bytesOfAll(M);
  if (N) return 1 + Math.ceil(N.length / 2);
  if (NS) return sum(NS, (member) => bytesOf({ N: member }));
  const set = SS ?? BS;
  if (set) return sum<string | Uint8Array>(set, Buffer.byteLength);
  const single = S ?? B;
  return single === undefined ? 1 : Buffer.byteLength(single);
}

function sum<Part>(parts: readonly Part[], sizeOf: (part: Part) => number): number {
  return parts.reduce((total, part) => total + sizeOf(part), 0);
}
