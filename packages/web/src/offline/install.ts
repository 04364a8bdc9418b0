declare const trustedTypes: { createPolicy<Rules>(name: string, rules: Rules): Rules } | undefined;

/** Beside the page, so that its scope is the page's, also under a proxy's prefix. */
const SCRIPT = "service-worker.js";
const rules = { createScriptURL: (_ignored: string): string => SCRIPT };

/** Has the browser keep the page. That takes HTTPS or localhost, and without it all else still works. */
export function installForOffline(): void {
  // Added here, as its relative address is right only once the page's own ends in a slash.
  const manifest = { rel: "manifest", href: "manifest.webmanifest" };
  document.head.append(Object.assign(document.createElement("link"), manifest));

  const policy =
    typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("offline", rules);
  navigator.serviceWorker?.register(policy.createScriptURL(SCRIPT)).catch(() => {});
}
