import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";
import type { Request } from "./endpoint.ts";
import type { Settings } from "./settings.ts";

/** Who is calling, for limits. One IPv6 subscriber holds a whole /64, so that counts as one. */
export function addressOf({ sourceIp, headers }: Request, { trustedProxies }: Settings): string {
  const message = { socket: { remoteAddress: sourceIp }, headers } as IncomingMessage;
  // Some proxies add the caller's port, which changes with each connection.
  const text = proxyAddr(message, [...trustedProxies]).replace(
    /^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/,
    "$1$2",
  );
  if (!ipaddr.isValid(text)) return text;
  const ip = ipaddr.process(text);
  return ip instanceof ipaddr.IPv6
    ? `${new ipaddr.IPv6([...ip.parts.slice(0, 4), 0, 0, 0, 0])}/64`
    : String(ip);
}

/** A proxy on this machine calls from loopback too, but says for whom. */
export function isStraightFromLoopback({ sourceIp, headers }: Request): boolean {
  if (headers["x-forwarded-for"] !== undefined || !ipaddr.isValid(sourceIp)) return false;
  return ipaddr.process(sourceIp).range() === "loopback";
}
