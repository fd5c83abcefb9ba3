import type { z } from "zod";
import { ConstellationError } from "../domain/errors.js";
import { describeIssues } from "../domain/invalid-input.js";
import { OPERATIONS } from "./index.js";
import { type Input, isOpen, type Operation, paramsOf } from "./operation.js";

/** A call as the client's methods make it, before anything has checked it. */
export interface RawInput {
  params?: unknown;
  query?: unknown;
  body?: unknown;
}

const BY_ROUTE = new Map<string, Operation>(OPERATIONS.flatMap((one) => (isOpen(one) ? [] : [[one.route, one]])));

export function operationAt(route: string): Operation {
  const operation = BY_ROUTE.get(route);
  if (!operation) throw new ConstellationError("not_found", `An agent has no call ${route}.`);
  return operation;
}

/** What HTTP does for a request, for a call that is made inside the server. */
export function parseInput(operation: Pick<Operation, "route" | "query" | "body">, raw: RawInput): Input {
  return {
    params: parse(paramsOf(operation.route), raw.params),
    query: operation.query && parse(operation.query, raw.query),
    body: operation.body && parse(operation.body, raw.body),
  };
}

function parse<Value>(schema: z.ZodType<Value>, given: unknown = {}): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ConstellationError("invalid_request", describeIssues(parsed.error.issues, "input"));
}
