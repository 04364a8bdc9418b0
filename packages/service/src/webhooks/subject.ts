import type { Job } from "../platform/jobs.ts";
import { removeOwned } from "../platform/owned.ts";
import type { Key } from "../platform/schema.ts";
import type { Subject } from "../services.ts";
import { type Delivery, moveMessages, queueWebhook } from "./queue.ts";

export const webhooks: Subject = {
  jobs: {
    "post-webhook": {
      run: async (services, delivery: Delivery & Job & Key) =>
        (await import("./post.ts")).postWebhook(services, delivery),
    },
  },
  exports: {},
  onResult: queueWebhook,
  onMerge: moveMessages,
  onBan: null,
  onDeletion: ({ table }, owner, hasTime) =>
    removeOwned(table, { owner, kind: "webhook" }, hasTime),
};
