// This folder is the only code that knows what earlier releases stored. Every item is upgraded on its
// way in, so the rest of the service sees today's format only, and its next write stores that.

import { jobNow } from "../platform/jobs.ts";
import { FORMAT, type Key, kindOf, type StoredItem, toStore } from "../platform/schema.ts";
import { equals, type Store } from "../platform/table.ts";
import { accountNamedIn, isOldAccount, moveAccount } from "./accounts.ts";
import { upgradeItem } from "./items.ts";

/** A function that may not write leaves an account of version 1.0 where it is. */
export function upgrading(store: Store, mayWrite = true): Store {
  async function upgrade(item: StoredItem, signal?: AbortSignal): Promise<StoredItem> {
    if (Number(item.format) >= FORMAT) return item;
    if (!mayWrite) return upgradeItem(item);
    if (kindOf(item) === "account" && isOldAccount(item)) return moveAccount(store, item, signal);
    if (kindOf(item) === "challenge" && !item.deletedAt) {
      // Version 1.1 kept no standings for single boards, so the sweeper is asked to make them.
      const put = toStore({ ...item, ...jobNow("list-winners") });
      await store.write({ put, condition: equals("revision", String(item.revision)) }, signal);
      return put;
    }
    // Its player is about to be looked up by id, which only works once their account has moved.
    const account = accountNamedIn(item);
    if (account) await get(account, signal);
    return upgradeItem(item);
  }

  async function get(key: Key, signal?: AbortSignal): Promise<StoredItem | undefined> {
    const item = await store.get(key, signal);
    return item && upgrade(item, signal);
  }

  return {
    get,
    async getAll(keys, signal) {
      return Promise.all((await store.getAll(keys, signal)).map((item) => upgrade(item, signal)));
    },
    async query(range, after, signal) {
      const page = await store.query(range, after, signal);
      return range.index ? page : { ...page, items: page.items.map(upgradeItem) };
    },
    write: (write, signal) => store.write(write, signal),
    putAll: (items, signal) => store.putAll(items, signal),
    deleteAll: (keys, signal) => store.deleteAll(keys, signal),
    checkHealth: (signal) => store.checkHealth(signal),
  };
}
