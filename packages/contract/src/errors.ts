import * as v from "valibot";
import { ERRORS, type ErrorCode } from "./error-codes.ts";
import { WholeState } from "./games.ts";
import { type Infer, named, whole } from "./route.ts";

/** RFC 9457 problem details. `gameState` comes with a conflict, and `requestId` with a 500. */
export const Problem = named(
  "Problem",
  v.object({
    title: v.string(),
    status: whole,
    code: v.picklist(Object.keys(ERRORS) as ErrorCode[]),
    detail: v.optional(v.string()),
    gameState: v.optional(WholeState),
    requestId: v.optional(v.string()),
  }),
);
export type Problem = Infer<typeof Problem>;

/** An error of a compatibility API. */
export const CompatError = named("CompatError", v.object({ error: v.string() }));

/** What API Gateway says when it refuses a request itself. */
export const GatewayError = named("GatewayRefusal", v.object({ message: v.string() }));
