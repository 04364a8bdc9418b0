export * from "./deal.ts";
export * from "./limits.ts";
