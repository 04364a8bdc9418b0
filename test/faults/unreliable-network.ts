import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

const LONGEST_DELAY_MS = 200;

/** A `WebSocket` and a `fetch` for the client, with faults drawn from `random` and a count of each. */
export function unreliableNetwork(random, urls, alter = () => {}) {
  const struck = { dropped: 0, doubled: 0, delayed: 0, cut: 0, "answer lost": 0 };

  class UnreliableSocket extends WebSocket {
    addEventListener(type, listener) {
      if (type !== "message") return super.addEventListener(type, listener);
      super.addEventListener(type, (event) => {
        // Each of the first four strikes one message in fifteen.
        const mishap = Object.keys(struck).slice(0, 4)[random(15)];
        if (mishap) struck[mishap]++;
        if (mishap === "cut") this.terminate();
        if (mishap === "doubled" || mishap === "delayed")
          setTimeout(listener, random(LONGEST_DELAY_MS), event);
        if (!mishap || mishap === "doubled") listener(event);
      });
    }
  }

  /** Each request goes to any of the servers, and so does each client's socket. */
  async function unreliableFetch(url, init) {
    alter(init);
    const response = await fetch(url.replace(urls[0], urls[random(urls.length)]), init);
    if (random(8) > 0) return response;
    struck["answer lost"]++;
    await response.text();
    throw new Error("The answer was lost.");
  }

  return { struck, WebSocket: UnreliableSocket, fetch: unreliableFetch };
}

/** A `fetch` whose requests overtake each other, get lost, and arrive again long after their answer. */
export function unreliableLine(random, urls, alter = () => {}) {
  const struck = { "request lost": 0, "answer lost": 0, "refused by a proxy": 0, "late copy": 0 };
  const copies = [];

  async function deliver(url, { signal: _, ...init }, longestMs) {
    await sleep(random(longestMs));
    const response = await fetch(url.replace(urls[0], urls[random(urls.length)]), init);
    return new Response(await response.text(), response);
  }

  async function unreliableFetch(url, init) {
    if (!init.body?.includes("writer")) return fetch(url, init);
    alter(init);
    // How many requests there are depends on timing, so each mishap strikes once at the start.
    const names = Object.keys(struck);
    const mishap = names[random(16)] ?? names.find((name) => struck[name] === 0);
    if (mishap) struck[mishap]++;
    if (mishap === "request lost") throw new Error("The request was lost.");
    if (mishap === "refused by a proxy") return new Response("", { status: 403 + random(2) });
    if (mishap === "late copy") copies.push(deliver(url, init, LONGEST_DELAY_MS));
    const response = await deliver(url, init, 30);
    if (mishap === "answer lost") throw new Error("The answer was lost.");
    return sleep(random(30), response);
  }

  return { struck, fetch: unreliableFetch, drained: () => Promise.all(copies) };
}

export function withoutWriter(init) {
  if (!init.body?.includes("flag")) return;
  init.body = JSON.stringify({ ...JSON.parse(init.body), writer: undefined });
}
