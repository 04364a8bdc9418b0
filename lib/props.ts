// The construct's settings. Most have a variable of the same meaning, which `npm run deploy` reads.

import type { RemovalPolicy, SecretValue } from "aws-cdk-lib";
import type { ICertificate } from "aws-cdk-lib/aws-certificatemanager";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import type { IKey } from "aws-cdk-lib/aws-kms";
import type { FunctionOptions } from "aws-cdk-lib/aws-lambda";
import type { RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IHostedZone } from "aws-cdk-lib/aws-route53";
import type { ISecret } from "aws-cdk-lib/aws-secretsmanager";

export interface MinesweeperProps {
  /** A restored or retained table. By default the construct makes one, which outlives the stack. */
  readonly table?: ITable;
  readonly domain?: Domain;
  /** The origins whose pages may call the API. By default all may. */
  readonly allowedOrigins?: readonly string[];
  /** The names of the compatibility APIs to serve. By default all are. */
  readonly compatApis?: readonly string[];
  /** After how many days without a move a guest's game is removed. By default it never is. */
  readonly guestGameDays?: number;
  /** The addresses or subnets of a CDN or proxy, whose `X-Forwarded-For` is believed. */
  readonly trustedProxies?: readonly string[];
  /** Where callers reach the API, if not at `domain` or at the gateway's own address. */
  readonly publicUrl?: string;
  /** The ways in that are offered. By default all are that have been set up. */
  readonly signIn?: readonly ("password" | "guest" | "oidc")[];
  readonly oidc?: {
    readonly issuer: string | readonly string[];
    readonly audiences: readonly string[];
  };
  /** Requests a minute from one caller that create something or take long. The default is 120. */
  readonly callerLimit?: number | "off";
  /** The SHA-256 of the operator's key, in hex. Without it there are no operator's routes. */
  readonly adminKeyHash?: string;
  /** Take the secret from Secrets Manager, as a plain text would be written into the template. */
  readonly webhook?: { readonly url: string; readonly secret: ISecret | SecretValue };
  /** Requests a second for each route, over all callers. The default is 100. */
  readonly rateLimit?: number;
  /** The same for routes that take long or send much. The default is 4. */
  readonly heavyRateLimit?: number;
  /** For the routes that check or set a password or an ID token. The default is `heavyRateLimit`. */
  readonly signInRateLimit?: number;
  /** For solving, hints and analysis. The default is `heavyRateLimit`. */
  readonly solveRateLimit?: number;
  /** The account's quota of requests a second, if AWS has raised it. No limit may be above it. */
  readonly apiQuota?: number;
  /** It is subscribed to the alarms, once it confirms. */
  readonly alarmEmail?: string;
  /** An alarm fires when an hour is estimated to cost this many dollars. The default is 10. */
  readonly hourlySpendAlarm?: number;
  /** By default a month. */
  readonly logRetention?: RetentionDays;
  /** For the construct's own table. By default it is retained, and protected from deletion. */
  readonly removalPolicy?: RemovalPolicy;
  /** The key that the table is encrypted with, in place of AWS's own. */
  readonly encryptionKey?: IKey;
  /** Has X-Ray trace the functions. */
  readonly tracing?: boolean;
  /** By a function's name, or under `all` for each of them. */
  readonly functionOverrides?: Readonly<Record<string, FunctionOverrides>>;
}

export type FunctionOverrides = Omit<FunctionOptions, "role" | "logGroup" | "logRetention">;

const KNOWN: Readonly<Record<keyof MinesweeperProps, true>> = {
  table: true,
  domain: true,
  allowedOrigins: true,
  compatApis: true,
  guestGameDays: true,
  trustedProxies: true,
  publicUrl: true,
  signIn: true,
  oidc: true,
  callerLimit: true,
  adminKeyHash: true,
  webhook: true,
  rateLimit: true,
  heavyRateLimit: true,
  signInRateLimit: true,
  solveRateLimit: true,
  apiQuota: true,
  alarmEmail: true,
  hourlySpendAlarm: true,
  logRetention: true,
  removalPolicy: true,
  encryptionKey: true,
  tracing: true,
  functionOverrides: true,
};

/** In JavaScript nothing else would notice a misspelt prop, and its default would be deployed. */
export function checkKnown(
  what: string,
  given: object | undefined,
  known: readonly string[] = Object.keys(KNOWN),
): void {
  const unknown = Object.keys(given ?? {}).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new TypeError(
    `${JSON.stringify(unknown)} is not a known ${what}; they are ${known.join(", ")}.`,
  );
}

export interface Domain {
  /** Such as `play.example.com`. */
  readonly name: string;
  /** It must be in the stack's own region. */
  readonly certificate: ICertificate;
  /** With it, the construct makes the DNS record. */
  readonly zone?: IHostedZone;
  /** Such as `mines`, to serve at `https://play.example.com/mines`. */
  readonly basePath?: string;
}
