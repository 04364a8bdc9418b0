import { router } from "@minesweeper/local";
import { openApiDocument } from "@minesweeper/reference";
import { KIND_NAMES } from "@minesweeper/service/subjects";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { servedRoutes } from "../../functions/index.ts";

export const ROUTES = servedRoutes();

// The published schemas leave room for later fields. Here a field that is not in them is a fault.
const closed = (_, value) =>
  value?.properties ? { additionalProperties: false, ...value } : value;
export const document = JSON.parse(JSON.stringify(openApiDocument(ROUTES, KIND_NAMES), closed));

const formats = { uuid: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, "date-time": /^\d{4}-.+T.+Z$/ };
const ajv = new Ajv2020({
  strict: false,
  formats,
  validateSchema: false,
  code: { optimize: false },
});
ajv.addSchema({ components: document.components }, "api");
const validators = new Map();
const matchRoute = router(ROUTES);

export function violations(schema, value) {
  const text = JSON.stringify(schema).replaceAll('"#/', '"api#/');
  if (!validators.has(text)) validators.set(text, ajv.compile(JSON.parse(text)));
  const validate = validators.get(text);
  return validate(value) ? [] : validate.errors;
}

/** Holds an answer to what the OpenAPI document promises of it. */
export function expectDocumented(method, path, { status, headers, text, body }) {
  const { route } = matchRoute(method, path.split("?")[0]) ?? {};
  const operation = document.paths[route?.path]?.[method.toLowerCase()];
  if (!operation) return;

  const where = `${method} ${route.path} answered ${status} ${text.slice(0, 300)}`;
  const response = operation.responses[status];
  expect(response, where).toBeDefined();
  if (!response.content) return expect(text, where).toBe("");
  expect(violations(response.content[headers["content-type"]].schema, body), where).toEqual([]);
  if (body.code) expect(response.description, where).toContain(`\`${body.code}\``);
}
