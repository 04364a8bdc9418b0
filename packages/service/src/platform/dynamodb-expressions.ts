// Puts a write's condition and changes into DynamoDB's expression language. Every name and value goes
// in by a placeholder, so none can be taken for a reserved word or for syntax.
import type { Change, Condition, Path, Write } from "./table.ts";

export interface Expressions {
  ConditionExpression?: string;
  UpdateExpression?: string;
  ExpressionAttributeNames?: Record<string, string>;
  ExpressionAttributeValues?: Record<string, unknown>;
}

export function expressionsOf(write: Write): Expressions {
  // DynamoDB refuses an empty map of names or values, so each is made when it is first needed.
  const made: Expressions = {};
  let placeholders = 0;

  function name(path: Path): string {
    if (typeof path !== "string") return path.map(name).join(".");
    const placeholder = `#n${placeholders++}`;
    made.ExpressionAttributeNames ??= {};
    made.ExpressionAttributeNames[placeholder] = path;
    return placeholder;
  }

  function value(given: unknown): string {
    const placeholder = `:v${placeholders++}`;
    made.ExpressionAttributeValues ??= {};
    made.ExpressionAttributeValues[placeholder] = given;
    return placeholder;
  }

  function test(condition: Condition): string {
    switch (condition.is) {
      case "absent":
        return `attribute_not_exists(${name(condition.path)})`;
      case "present":
        return `attribute_exists(${name(condition.path)})`;
      case "fewer":
        return `size(${name(condition.path)}) < ${value(condition.than)}`;
      case "containing":
        return `contains(${name(condition.path)}, ${value(condition.member)})`;
      case "all":
      case "any":
        return condition.of.map(operand).join(condition.is === "all" ? " AND " : " OR ");
      default:
        return `${name(condition.path)} ${condition.is} ${value(condition.value)}`;
    }
  }

  /** DynamoDB refuses doubled brackets, so only what joins several parts gets a pair. */
  function operand(condition: Condition): string {
    if (!("of" in condition)) return test(condition);
    return condition.of.length > 1 ? `(${test(condition)})` : condition.of.map(operand).join("");
  }

  function update(changes: readonly Change[]): string {
    const clauses = { SET: [] as string[], ADD: [] as string[], DELETE: [] as string[] };
    for (const change of changes) {
      if ("set" in change) clauses.SET.push(`${name(change.set)} = ${value(change.to)}`);
      else if ("add" in change) clauses.ADD.push(`${name(change.to)} ${value(change.add)}`);
      else clauses.DELETE.push(`${name(change.from)} ${value(change.remove)}`);
    }
    return Object.entries(clauses)
      .flatMap(([verb, parts]) => (parts.length > 0 ? `${verb} ${parts.join(", ")}` : []))
      .join(" ");
  }

  if (write.condition) made.ConditionExpression = test(write.condition);
  if ("changes" in write) made.UpdateExpression = update(write.changes);
  return made;
}
