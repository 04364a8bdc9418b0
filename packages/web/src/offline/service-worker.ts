// Keeps a copy of the page, so that it opens with no connection. It never touches the API.
// The server is asked first, so a new release shows at once, and its own worker then replaces the copy.

/** The build fills these in, so each release has a script of its own, which the browser notices. */
declare const RELEASE: string;
declare const FIRST_PART: string;
declare const PARTS: readonly string[];

interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
  addRoutes?(routes: unknown): Promise<void>;
}

/** TypeScript cannot hold a worker's types and the page's in one project. */
const worker = self as unknown as {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** A line that is there but silent should not keep the page from opening. */
const PATIENCE_MS = 3000;
const { scope } = worker.registration;
/** One origin can hold several servers, each under a prefix. */
const FAMILY = `minesweeper ${scope} `;
const CACHE = FAMILY + RELEASE;
/** Unlike a part, these keep their names from release to release. */
const NAMED = ["", "worker.js", "manifest.webmanifest"].map((name) => scope + name);

worker.addEventListener("install", (event) => {
  // Where the browser can, a move does not wait for this worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }).catch(() => {});
  event.waitUntil(keepRelease().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (request.method !== "GET") return;
  if (NAMED.includes(address)) event.respondWith(freshOrKept(request, address));
  else if (address.startsWith(`${scope}parts/`)) event.respondWith(keptOrFresh(request));
});

/** If it fails, the release before stays, and the next visit tries again. */
async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll([...NAMED, ...PARTS]);
    const page = await (await cache.match(scope))?.text();
    if (!page?.includes(FIRST_PART)) throw new Error("The page is of another release.");
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/** The one before this stays, for a tab that still runs it. */
async function dropOldReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function freshOrKept(request: Request, address: string): Promise<Response> {
  const fresh = fetch(request);
  const inTime = await Promise.race([
    fresh.catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (inTime && inTime.status < 500 && inTime.status !== 429) return inTime;
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

async function keptOrFresh(request: Request): Promise<Response> {
  return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}
