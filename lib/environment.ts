// Turns the construct's props into the variables that its functions read. They are checked by the code
// that will read them, so a wrong value stops the synth and not the first request.
import { allowedOrigins } from "@minesweeper/service/platform/hosting";
import { readSettings, type Settings } from "@minesweeper/service/platform/settings";
import { Token } from "aws-cdk-lib";
import type { MinesweeperProps } from "./props.ts";

export interface Environment {
  readonly variables: Readonly<Record<string, string>>;
  /** Good for deciding what to deploy. A value that is not known yet has a stand-in here. */
  readonly settings: Settings;
  readonly origins: readonly string[];
}

/** A prop may come from another resource, and then has no value until the deploy. */
const STAND_INS: Readonly<Record<string, string>> = {
  OIDC_ISSUER: "https://example.com",
  OIDC_AUDIENCE: "app",
  WEBHOOK_URL: "https://example.com",
  ADMIN_KEY_HASH: "0".repeat(64),
};

export function environmentOf(props: MinesweeperProps): Environment {
  const given = Object.entries({
    COMPAT_APIS: props.compatApis && (props.compatApis.join() || "none"),
    GUEST_GAME_DAYS: props.guestGameDays,
    TRUSTED_PROXIES: props.trustedProxies?.join(),
    PUBLIC_URL: publicUrlOf(props),
    SIGN_IN: props.signIn?.join(),
    OIDC_ISSUER: props.oidc && [props.oidc.issuer].flat().join(),
    OIDC_AUDIENCE: props.oidc?.audiences.join(),
    CALLER_LIMIT: props.callerLimit,
    ADMIN_KEY_HASH: props.adminKeyHash,
    WEBHOOK_URL: props.webhook?.url,
  }).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)] as const],
  );
  const known = given.map(([name, value]) => [
    name,
    Token.isUnresolved(value) ? STAND_INS[name] : value,
  ]);

  return {
    variables: Object.fromEntries(given),
    settings: readSettings(Object.fromEntries(known)),
    origins: (props.allowedOrigins ?? ["*"]).flatMap((origin) =>
      Token.isUnresolved(origin) ? origin : allowedOrigins({ ALLOWED_ORIGINS: origin }),
    ),
  };
}

export function publicUrlOf({ publicUrl, domain }: MinesweeperProps): string | undefined {
  if (publicUrl || !domain) return publicUrl?.replace(/\/+$/, "");
  return [`https://${domain.name}`, basePathOf(domain)].filter(Boolean).join("/");
}

export function basePathOf({ basePath }: { readonly basePath?: string }): string | undefined {
  return basePath?.replace(/^\/+|\/+$/g, "") || undefined;
}
