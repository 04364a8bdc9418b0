// Writes the OpenAPI document from the routes' declarations and the recorded examples.
import {
  type Answer,
  CompatError,
  ERRORS,
  type ErrorCode,
  GatewayError,
  Problem,
  type Route,
  routeKey,
} from "@minesweeper/contract";
import { type ConversionConfig, type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { type GenericSchema, union } from "valibot";
import manifest from "../package.json" with { type: "json" };
import recorded from "./examples.json" with { type: "json" };

/** Real calls, recorded by `npm run examples`. */
interface Examples {
  /** By route key. */
  readonly routes: Readonly<Record<string, RouteExamples>>;
  /** By code, for the routes that have no example of their own. */
  readonly problems: Readonly<Record<string, unknown>>;
}

interface RouteExamples {
  readonly request?: { readonly query?: Record<string, unknown>; readonly body?: unknown };
  /** By status. */
  readonly answers: Readonly<Record<string, unknown>>;
  /** By code. */
  readonly problems: Readonly<Record<string, unknown>>;
}

const EXAMPLES: Examples = recorded;

function examplesOf(route: Route): RouteExamples {
  return EXAMPLES.routes[routeKey(route)] ?? { answers: {}, problems: {} };
}

const INTRODUCTION = `Play Minesweeper over HTTP. Open a route below and press **Execute** to try it.

1. **Create a game** with \`POST /game\`, and copy the \`gameId\` from its answer.
2. **Play.** Fill in that id as you go down the chapter Playing: each example works after those above
   it. \`x\` is the column and \`y\` the row, both from 0. In \`rows\`, a dot is a covered cell.
3. **Sign in**, if you want saved games and rankings. \`POST /account\` answers a \`token\`. Paste it
   under **Authorize**, and the games that you create from then on are yours alone.

The schemas give the plain spelling of each field. The server also takes an integer in quotes, an enum
value in any letter case, and JSON under any \`Content-Type\`. Later releases may add fields to answers, and kinds of game.

The lower-case chapters are four other protocols, served for the clients that speak them.`;

const OPERATOR_KEY = { type: "http", scheme: "bearer", description: "The operator's key." };

export function openApiDocument(
  routes: readonly Route[],
  kinds: readonly string[],
  publicUrl = "",
): object {
  const documented = routes.filter(({ tag }) => tag);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of documented) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  }

  const tags = [...new Set(documented.flatMap(({ tag }) => tag ?? []))];
  const examples = Object.entries(EXAMPLES.problems)
    .filter(([code]) => !PARTICULAR.includes(code as ErrorCode))
    .map(([code, value]) => [code, { value }]);
  const schemas: Record<string, JsonSchema> = {};
  return {
    openapi: "3.1.0",
    info: { title: "Minesweeper", version: manifest.version, description: INTRODUCTION },
    servers: [{ url: publicUrl || "/" }],
    tags: tags.map(({ name, description }) => ({ name, description })),
    paths: withReferences(paths, schemas),
    components: {
      schemas: { ...schemas, GameKind: { type: "string", enum: kinds } },
      examples: Object.fromEntries(examples),
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "From sign-up or sign-in." },
        ...(routes.some(({ token }) => token === "operator") && { operatorKey: OPERATOR_KEY }),
      },
    },
  };
}

function operationOf(route: Route): object {
  const answers = Object.entries(route.answers).map(([status, answer]) => [
    status,
    responseOf(answer, examplesOf(route).answers[status]),
  ]);
  const errors = route.tag?.compat ? compatErrors(route) : problems(route);
  return {
    operationId: route.id,
    tags: [route.tag?.name],
    summary: route.summary,
    description: route.description,
    security: securityOf(route),
    parameters: parametersOf(route),
    requestBody: requestBodyOf(route),
    responses: { ...errors, ...Object.fromEntries(answers) },
  };
}

// Requests

export function parametersOf(route: Route): object[] {
  const { params, query, headers = {} } = route;
  const schema = { type: "string" };
  return [
    ...parametersIn("path", params),
    ...parametersIn("query", query, examplesOf(route).request?.query),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: "header",
      description,
      schema,
    })),
  ];
}

function parametersIn(
  place: "path" | "query",
  fields: GenericSchema | undefined,
  examples: Record<string, unknown> = {},
): object[] {
  const { properties = {}, required = [] } = fields ? jsonSchemaOf(fields) : {};
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = field as JsonSchema;
    const example = examples[name];
    return { name, in: place, required: required.includes(name), description, schema, example };
  });
}

export function requestBodyOf(route: Route): object | undefined {
  if (!route.body) return undefined;
  const schema = jsonSchemaOf(route.body);
  const json = { schema, example: examplesOf(route).request?.body };
  return { required: Boolean(schema.required?.length), content: { "application/json": json } };
}

function securityOf({ token }: Route): object[] {
  if (token === "ignored") return [];
  if (token === "operator") return [{ operatorKey: [] }];
  return token === "required" ? [{ token: [] }] : [{}, { token: [] }];
}

// Responses

const RETRY_AFTER = { "Retry-After": "Seconds to wait." };

function responseOf({ description, schema, headers }: Answer, example?: unknown): object {
  return {
    description,
    headers: headersOf(headers),
    content: schema && { "application/json": { schema: jsonSchemaOf(schema), example } },
  };
}

function errorsOfAnyRoute({ method, token }: Route): ErrorCode[] {
  const codes: ErrorCode[] = ["internal_error", "unavailable"];
  if (token !== "ignored") codes.push("unauthorized");
  if (token !== "ignored" && token !== "operator") codes.push("banned");
  if (method !== "GET") codes.push("too_large");
  return codes;
}

function problems(route: Route): Record<string, object> {
  const limited: ErrorCode[] = route.limited ? ["rate_limited"] : [];
  const codes: ErrorCode[] = [
    ...new Set([
      "invalid_request" as const,
      ...errorsOfAnyRoute(route),
      ...limited,
      ...(route.errors ?? []),
    ]),
  ];
  const statuses = new Set([...codes.map((code) => ERRORS[code].status), 429]);
  return Object.fromEntries(
    [...statuses].map((status) => {
      const here = codes.filter((code) => ERRORS[code].status === status);
      const notes = here.map((code) => `\`${code}\`: ${ERRORS[code].meaning}`);
      const examples = here.map((code) => [code, exampleOf(route, code)]);
      const problem = { schema: jsonSchemaOf(Problem), examples: Object.fromEntries(examples) };
      if (status === 429) notes.push("On AWS, the route is throttled.");
      const response = {
        description: notes.join("\n\n"),
        headers: headersOf(status === 429 || status === 503 ? RETRY_AFTER : undefined),
        content: {
          ...(here.length > 0 && { "application/problem+json": problem }),
          ...(status === 429 && { "application/json": { schema: jsonSchemaOf(GatewayError) } }),
        },
      };
      return [status, response];
    }),
  );
}

/** These name a field or a thing, so another route's example would mislead. */
const PARTICULAR: readonly ErrorCode[] = ["invalid_request", "not_found"];

function exampleOf(route: Route, code: ErrorCode): object | undefined {
  if (!PARTICULAR.includes(code)) return { $ref: `#/components/examples/${code}` };
  const value = examplesOf(route).problems[code];
  return value ? { value } : undefined;
}

function compatErrors(route: Route): Record<string, object> {
  const responses = errorsOfAnyRoute(route).map((code) => {
    const { status, meaning: description } = ERRORS[code];
    const headers = status === 503 ? RETRY_AFTER : undefined;
    return [status, responseOf({ description, schema: CompatError, headers })];
  });
  const limited = responseOf({
    description: "Too many requests or wrong passwords.",
    schema: union([CompatError, GatewayError]),
    headers: RETRY_AFTER,
  });
  return { ...Object.fromEntries(responses), 429: limited };
}

function headersOf(headers: Answer["headers"]): object | undefined {
  const schema = { type: "string" };
  const described = Object.entries(headers ?? {}).map(([name, description]) => [
    name,
    { description, schema },
  ]);
  return headers && Object.fromEntries(described);
}

// Schemas

const CONVERSION: ConversionConfig = {
  target: "draft-2020-12",
  // This gives the plain spelling of each field. That "4" will do for 4 is said once, in words.
  typeMode: "output",
  errorMode: "ignore",
  overrideAction({ valibotAction: action, jsonSchema }) {
    const length = "requirement" in action ? Number(action.requirement) : 0;
    if (action.type === "min_code_points") return { ...jsonSchema, minLength: length };
    if (action.type === "max_code_points") return { ...jsonSchema, maxLength: length };
    return undefined;
  },
};

function jsonSchemaOf(schema: GenericSchema): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, CONVERSION);
  return converted;
}

/** Moves each named schema into `schemas`, and leaves a reference in its place. */
function withReferences(paths: object, schemas: Record<string, JsonSchema>): object {
  return JSON.parse(JSON.stringify(paths), (_, value) => {
    // An example can have a title too, as a problem and a challenge do.
    if (typeof value?.title !== "string" || !(value.type || value.anyOf)) return value;
    const { title, ...schema } = value;
    schemas[title] = schema;
    return { $ref: `#/components/schemas/${title}` };
  });
}
