// What all subjects share. Each subject has an entry of its own, such as `contract/games`, so that a
// Lambda builds only the schemas that it needs.
export * from "./error-codes.ts";
export * from "./errors.ts";
export * from "./field-errors.ts";
export * from "./fields.ts";
export * from "./limits.ts";
export * from "./route.ts";
