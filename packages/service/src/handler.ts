// Joins a declared route to its handler. The handler's request and answer take their types from the
// declaration, so the compiler refuses an answer of the wrong shape.
import type { Infer, Route } from "@minesweeper/contract";
import type { Endpoint, Reply, Request } from "./platform/endpoint.ts";
import type { Session } from "./players/sessions.ts";
import type { Services } from "./services.ts";

type RequestTo<R extends Route> = Omit<
  Request<Infer<R["body"]>, Infer<R["query"]>, Infer<R["params"]>>,
  "session"
> &
  (R["token"] extends "required" ? { readonly session: Session } : { readonly session?: Session });

type ReplyTo<R extends Route> = {
  [Status in keyof R["answers"]]: R["answers"][Status] extends { schema: infer Schema }
    ? Reply<AsNumber<Status>> & { readonly body: Infer<Schema> }
    : Reply<AsNumber<Status>, never>;
}[keyof R["answers"]];

/** Spreading an object turns the type of its key 200 into "200". */
type AsNumber<Key> = Key extends `${infer Status extends number}` ? Status : Key;

export type Handler<R> = R extends Route
  ? (request: RequestTo<R>, services: Services) => Promise<ReplyTo<R>>
  : never;

export function endpoint<R extends Route>(route: R, handler: NoInfer<Handler<R>>): Endpoint {
  return { route, handler: handler as unknown as Endpoint["handler"] };
}

/** Takes a handler for each route of a subject. The compiler refuses one too few or too many. */
export function endpoints<Routes extends Record<string, Route>>(
  routes: Routes,
  handlers: NoInfer<{ readonly [Id in keyof Routes]: Handler<Routes[Id]> }>,
): Endpoint[] {
  return Object.keys(routes).map((id: keyof Routes) => endpoint(routes[id], handlers[id]));
}
