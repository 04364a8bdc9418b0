// The settings of `npm run deploy`. A stage keeps them in a file, so that no deploy can forget one, and
// the shell's variables override that file.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { allowedOrigins } from "@minesweeper/service/platform/hosting";
import {
  badSetting,
  countSetting,
  readSettings,
  SetupError,
  textSetting,
  type Variables,
} from "@minesweeper/service/platform/settings";
import type { MinesweeperProps } from "./props.ts";

export interface StackSettings extends Omit<MinesweeperProps, "table" | "domain" | "webhook"> {
  readonly stackName: string;
  /** The name of a restored or retained table, to use in place of one of the stack's own. */
  readonly existingTable?: string;
  readonly webhookUrl?: string;
}

const KEPT_IN_FILE = [
  "ADMIN_KEY_HASH",
  "ALARM_EMAIL",
  "ALLOWED_ORIGINS",
  "API_QUOTA",
  "CALLER_LIMIT",
  "COMPAT_APIS",
  "EXISTING_TABLE",
  "GUEST_GAME_DAYS",
  "HEAVY_RATE_LIMIT",
  "HOURLY_SPEND_ALARM",
  "OIDC_AUDIENCE",
  "OIDC_ISSUER",
  "PUBLIC_URL",
  "RATE_LIMIT",
  "SIGN_IN",
  "SIGN_IN_RATE_LIMIT",
  "SOLVE_RATE_LIMIT",
  "TRUSTED_PROXIES",
  "WEBHOOK_URL",
];

/** The shell's variables, on top of those in `<folder>/<STAGE>.env` or `<folder>/default.env`. */
export function withStageFile(shell: Variables, folder = "stages"): Variables {
  const file = join(folder, `${stageOf(shell) ?? "default"}.env`);
  if (!existsSync(file)) return shell;
  const kept: Record<string, string | undefined> = {};
  // Node's parser passes over a line that it does not understand, and a lost setting can cost the table.
  for (const [index, line] of legacyHookDecode(readFileSync(file))
    .split(/\r\n?|\n/)
    .entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, name = "", value] = /^\s*(?:export )?(\w+)\s*=(.*)/.exec(line) ?? [];
    if (!KEPT_IN_FILE.includes(name)) {
      throw new SetupError(
        `Line ${index + 1} of ${file} must be NAME=value, with one of ${KEPT_IN_FILE.join(", ")}.`,
      );
    }
    Object.assign(kept, parseEnv(`${name}=${value?.trim()}`));
  }
  // An empty variable counts as unset, but for COMPAT_APIS, where it means none.
  const set = Object.entries(shell).filter(
    ([name]) => name === "COMPAT_APIS" || textSetting(shell, name),
  );
  return { ...kept, ...Object.fromEntries(set) };
}

export function readStackSettings(variables: Variables): StackSettings {
  const stage = stageOf(variables);
  const service = readSettings(variables);
  const rate = (name: string): number | undefined => countSetting(variables, name, 1, 1_000_000);
  return {
    stackName: stage ? `Minesweeper-${stage}` : "Minesweeper",
    existingTable: shaped(
      variables,
      "EXISTING_TABLE",
      /^[\w.-]{3,255}$/,
      "the name of a DynamoDB table",
    ),
    allowedOrigins: allowedOrigins(variables),
    compatApis: variables.COMPAT_APIS === undefined ? undefined : service.compatApis,
    guestGameDays: service.guestGameDays,
    trustedProxies: service.trustedProxies,
    publicUrl: service.publicUrl || undefined,
    signIn: textSetting(variables, "SIGN_IN") ? service.signIn : undefined,
    oidc: service.oidc && { issuer: service.oidc.issuers, audiences: service.oidc.audiences },
    callerLimit: textSetting(variables, "CALLER_LIMIT") ? service.callerLimit : undefined,
    adminKeyHash: service.adminKeyHash,
    webhookUrl: service.webhook?.url,
    rateLimit: rate("RATE_LIMIT"),
    heavyRateLimit: rate("HEAVY_RATE_LIMIT"),
    signInRateLimit: rate("SIGN_IN_RATE_LIMIT"),
    solveRateLimit: rate("SOLVE_RATE_LIMIT"),
    apiQuota: rate("API_QUOTA"),
    hourlySpendAlarm: rate("HOURLY_SPEND_ALARM"),
    alarmEmail: shaped(variables, "ALARM_EMAIL", /^\S+@\S+$/, "an email address"),
  };
}

function stageOf(variables: Variables): string | undefined {
  return shaped(variables, "STAGE", /^[a-z\d-]{1,32}$/i, "up to 32 letters, digits and hyphens");
}

function shaped(
  variables: Variables,
  name: string,
  shape: RegExp,
  wanted: string,
): string | undefined {
  const value = textSetting(variables, name);
  if (value && !shape.test(value)) throw badSetting(name, wanted, value);
  return value;
}
