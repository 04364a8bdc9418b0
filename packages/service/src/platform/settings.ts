// The settings that the handlers use. The stack and the local server read them here too, so that a
// wrong value stops a deploy or a start rather than a request.
import { isIP } from "node:net";
import { PLAYER_KINDS, type PlayerKind } from "@minesweeper/contract";

export type Variables = Readonly<Record<string, string | undefined>>;

export interface Settings {
  /** After how many days without a move a guest's game is removed. By default it never is. */
  readonly guestGameDays?: number;
  /** The proxies whose `X-Forwarded-For` is believed: addresses, subnets and `loopback`. */
  readonly trustedProxies: readonly string[];
  /** Where callers reach the server, without a final slash. Unset it is empty, so links are paths. */
  readonly publicUrl: string;
  /** `all`, `none`, or the names of some compatibility APIs. */
  readonly compatApis: readonly string[];
  /** The ways in that are offered. */
  readonly signIn: readonly PlayerKind[];
  readonly oidc?: { readonly issuers: readonly string[]; readonly audiences: readonly string[] };
  /** Requests a minute that one caller may send to the limited routes. */
  readonly callerLimit: number | "off";
  /** The default limit spares the programs on this machine. One that was chosen spares nobody. */
  readonly sparesLoopback: boolean;
  /** The SHA-256 of the operator's key, in hex. Without it there are no operator's routes. */
  readonly adminKeyHash?: string;
  /** Where finished games are posted. Only the sweeper needs the secret. */
  readonly webhook?: { readonly url: string; readonly secret?: string };
  /** How long a call to an identity provider may take. */
  readonly outsideCallMs: number;
  /** How long the webhook's receiver has to answer. Only the sweeper waits for that. */
  readonly webhookMs: number;
  /** How long one call to the store may take. It gets three tries. */
  readonly storeCallMs: number;
  /** How long a write is retried while others keep changing its item. */
  readonly conflictMs: number;
  readonly passwordCost: ScryptCost;
}

export interface ScryptCost {
  readonly N: number;
  readonly r: number;
  readonly p: number;
}

export function readSettings(variables: Variables): Settings {
  return {
    guestGameDays: countSetting(variables, "GUEST_GAME_DAYS", 1, 36_500),
    trustedProxies: listSetting(variables, "TRUSTED_PROXIES")?.map(checkProxy) ?? [],
    publicUrl: publicUrl(variables),
    // Unlike the other settings, this one means something when it is empty.
    compatApis:
      variables.COMPAT_APIS === undefined
        ? ["all"]
        : (listSetting(variables, "COMPAT_APIS") ?? ["none"]),
    signIn: signIn(variables),
    oidc: oidc(variables),
    callerLimit: callerLimit(variables),
    sparesLoopback: !textSetting(variables, "CALLER_LIMIT"),
    adminKeyHash: secretSetting(variables, "ADMIN_KEY_HASH", KEY_HASH)?.toLowerCase(),
    webhook: webhook(variables),
    webhookMs: 15_000,
    // Each of these fits in the 10 seconds that a function has.
    outsideCallMs: 3000,
    storeCallMs: 2000,
    conflictMs: 5000,
    // One of OWASP's equally strong settings. It takes 32 MiB.
    passwordCost: { N: 2 ** 15, r: 8, p: 3 },
  };
}

function callerLimit(variables: Variables): Settings["callerLimit"] {
  const text = textSetting(variables, "CALLER_LIMIT");
  if (text?.toLowerCase() === "off") return "off";
  if (text && !/^[1-9]/.test(text))
    throw badSetting("CALLER_LIMIT", 'a whole number from 1, or "off"', text);
  return countSetting(variables, "CALLER_LIMIT", 1, 1_000_000) ?? 120;
}

function checkProxy(proxy: string): string {
  const [, address = "", bits = 1] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(proxy) ?? [];
  const mostBits = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
  if (proxy === "loopback" || Number(bits) <= mostBits) return proxy;
  throw badSetting("TRUSTED_PROXIES", "loopback, addresses or subnets such as 10.0.0.0/8", proxy);
}

function publicUrl(variables: Variables): string {
  const url = textSetting(variables, "PUBLIC_URL");
  if (url === undefined) return "";
  if (/^https?:\/\/[^?#@]+$/i.test(url) && URL.canParse(url))
    return new URL(url).href.replace(/\/+$/, "");
  throw badSetting("PUBLIC_URL", "a URL such as https://club.example/mines", url);
}

function signIn(variables: Variables): PlayerKind[] {
  const hasOidc = textSetting(variables, "OIDC_ISSUER") !== undefined;
  const possible = PLAYER_KINDS.filter((kind) => kind !== "oidc" || hasOidc);
  const chosen = listSetting(variables, "SIGN_IN") ?? possible;
  const kinds = possible.filter((kind) => chosen.includes(kind));
  if (kinds.length === new Set(chosen).size) return kinds;
  throw badSetting("SIGN_IN", "some of password, guest and, with OIDC_ISSUER, oidc", chosen.join());
}

function oidc(variables: Variables): Settings["oidc"] {
  const issuers = variables.OIDC_ISSUER?.match(/[^\s,]+/g)?.map((issuer) =>
    // Google names itself with and without the scheme.
    issuer === "accounts.google.com" ? issuer : checkUrl("OIDC_ISSUER", issuer),
  );
  const audiences = variables.OIDC_AUDIENCE?.match(/[^\s,]+/g);
  if (issuers && audiences) return { issuers, audiences };
  if (issuers || audiences)
    throw new SetupError("Set both OIDC_ISSUER and OIDC_AUDIENCE, or neither.");
  return undefined;
}

function webhook(variables: Variables): Settings["webhook"] {
  const url = textSetting(variables, "WEBHOOK_URL");
  return url
    ? { url: checkUrl("WEBHOOK_URL", url), secret: textSetting(variables, "WEBHOOK_SECRET") }
    : undefined;
}

/** This is apart from the other checks because on AWS only the sweeper sees the secret, and it has other work too. */
export function checkWebhookSecret({ webhook }: Settings): void {
  secretSetting({ WEBHOOK_SECRET: webhook?.secret }, "WEBHOOK_SECRET", SIGNING_KEY);
}

const KEY_HASH = {
  shape: /^[\da-f]{64}$/i,
  allowed: "64 hex digits: the SHA-256 of the key, as `minesweeper admin key` prints it",
};
const SIGNING_KEY = {
  shape: /^(whsec_)?(?=.{32})([a-z\d+/]{4})*([a-z\d+/]{3}=|[a-z\d+/]{2}==)?$/i,
  allowed: "24 or more random bytes in base64, as from `openssl rand -base64 32`",
};

/** A wrong value is not repeated in the message, which may end up in a log. */
function secretSetting(
  variables: Variables,
  name: string,
  { shape, allowed }: typeof KEY_HASH,
): string | undefined {
  const text = textSetting(variables, name);
  if (text === undefined || shape.test(text)) return text;
  throw new SetupError(`${name} must be ${allowed}.`);
}

function checkUrl(name: string, url: string): string {
  if (/^https?:\/\/[^@/]+(\/|$)/i.test(url) && URL.canParse(url)) return url;
  throw new SetupError(
    `${name} must be a URL that starts with https:// or http://, without a login.`,
  );
}

/** Something that whoever starts or deploys the server can put right. It is shown without a stack. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

export function badSetting(name: string, allowed: string, received: string): SetupError {
  return new SetupError(`${name} must be ${allowed}; received ${JSON.stringify(received)}.`);
}

/** An empty variable counts as unset. */
export function textSetting(variables: Variables, name: string): string | undefined {
  return variables[name]?.trim() || undefined;
}

/** Words parted by commas or spaces, in lower case. */
export function listSetting(variables: Variables, name: string): string[] | undefined {
  return variables[name]?.toLowerCase().match(/[^\s,]+/g) ?? undefined;
}

export function countSetting(
  variables: Variables,
  name: string,
  least: number,
  most: number,
): number | undefined {
  const text = textSetting(variables, name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw badSetting(name, `a whole number from ${least} to ${most}`, text);
}
