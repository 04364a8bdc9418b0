// What store-proxy.ts is to a DynamoDB server, this is to the SQLite store, with no socket. Calls and
// replies have DynamoDB's names and shapes, so that one test runs on both.
import { expressionsOf } from "@minesweeper/service/platform/dynamodb-expressions";
import { storeUnavailable } from "@minesweeper/service/platform/table";
import { itemToJson } from "../../packages/local/src/sqlite/item-json.ts";
import { HANG_UP, storeError } from "./store-proxy.ts";

/** As on DynamoDB, a call that gets no reply is sent again. */
const MOST_TRIES = 3;
const REFUSED = storeError("ConditionalCheckFailedException");

const typed = (item) => JSON.parse(itemToJson(item));
const ok = (output = {}) => ({ status: 200, output });

export function proxyInProcess(store, tableName) {
  const proxy = {
    reset() {
      proxy.calls = [];
      proxy.intercept = (_call, forward) => forward();
    },
  };
  proxy.reset();

  async function send(operation, input, signal, forward) {
    for (let tries = 1; tries <= MOST_TRIES && !signal?.aborted; tries++) {
      const call = { operation, input: { ...input } };
      proxy.calls.push(call);
      const reply = await unlessAborted(signal, () =>
        proxy.intercept(call, () => forward(call.input)),
      );
      if (reply === HANG_UP) continue;
      call.output = reply.output;
      if (reply.status === 200) return { outcome: "written", ...reply.output };
      const error = reply.output.message;
      if (error === REFUSED.output.message) return { outcome: tries === 1 ? "refused" : "unsure" };
      throw error === "AccessDeniedException" ? new Error(error) : storeUnavailable();
    }
    throw storeUnavailable();
  }

  const proxied = {
    async get(key, signal) {
      const forward = async () => ok({ Item: await store.get(key) });
      return (await send("GetItem", { Key: typed(key) }, signal, forward)).Item;
    },
    async getAll(keys, signal) {
      const forward = async () => ok({ Responses: { [tableName]: await store.getAll(keys) } });
      return (await send("BatchGetItem", {}, signal, forward)).Responses[tableName];
    },
    async query(range, after, signal) {
      const { page } = await send("Query", { IndexName: range.index?.name }, signal, async () => {
        const page = await store.query(range, after);
        return ok({ page, Count: page.items.length });
      });
      return page;
    },
    async write(write, signal) {
      const operation = write.put ? "PutItem" : write.update ? "UpdateItem" : "DeleteItem";
      const subject = write.put
        ? { Item: typed(write.put) }
        : { Key: typed(write.update ?? write.delete) };
      const { outcome } = await send(
        operation,
        { ...subject, ...expressionsOf(write) },
        signal,
        async (input) => {
          const condition = input.ConditionExpression && write.condition;
          return (await store.write({ ...write, condition })) === "written" ? ok() : REFUSED;
        },
      );
      return outcome;
    },
    async putAll(items, signal) {
      await send("BatchWriteItem", {}, signal, () => store.putAll(items).then(ok));
    },
    async deleteAll(keys, signal) {
      await send("BatchWriteItem", {}, signal, () => store.deleteAll(keys).then(ok));
    },
    async checkHealth(signal) {
      const Key = typed({ pk: "health", sk: "health" });
      await send("GetItem", { Key }, signal, () => store.checkHealth().then(ok));
    },
  };
  return { proxy, proxied };
}

function unlessAborted(signal, getReply) {
  return new Promise((resolve, reject) => {
    const hangUp = () => resolve(HANG_UP);
    signal?.addEventListener("abort", hangUp);
    Promise.resolve(getReply())
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", hangUp));
  });
}
