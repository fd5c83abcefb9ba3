import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { hasZodFastifySchemaValidationErrors } from "fastify-type-provider-zod";
import type { z } from "zod";
import { ConstellationError } from "../domain/errors.js";
import { invalidInput } from "../domain/invalid-input.js";
import { StoreError } from "../store/database/failures.js";
import { NOT_JSON } from "./json-body.js";

/** Answers any error as `application/problem+json`. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): ConstellationError {
  const problem = explain(error, request);
  if (problem.code === "unauthenticated") reply.header("www-authenticate", "Bearer");
  if (problem.facts.retryAfterSeconds) reply.header("retry-after", problem.facts.retryAfterSeconds);
  reply.code(problem.status).type("application/problem+json").send(JSON.stringify(problem.toProblem()));
  return problem;
}

/** What the caller is told. What went wrong inside the server goes to the log only. */
export function explain(error: unknown, request: FastifyRequest): ConstellationError {
  if (error instanceof ConstellationError) return error;
  if (error instanceof StoreError && error.outage) {
    const cause = error.refusesWrites
      ? "The server's database refuses writes: its disk may be full. Tell whoever runs it, and try again."
      : "The server cannot reach its database. Try again in a moment.";
    return new ConstellationError("unavailable", cause, { retryAfterSeconds: 1 });
  }
  if (hasZodFastifySchemaValidationErrors(error)) {
    const issues = error.validation.map(({ keyword: code, instancePath, message, params }) => ({
      ...params,
      code,
      message,
      path: instancePath.split("/").filter(Boolean),
    }));
    return invalidInput(issues as z.core.$ZodIssue[], error.validationContext ?? "request");
  }
  const { code, statusCode = 500, message } = error as FastifyError;
  if (code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return new ConstellationError(
      "too_large",
      `The request is over ${Math.round(request.routeOptions.bodyLimit / 1024 / 1024)} MiB. A message holds 64 KiB; ` +
        "a bundle holds 500 files of 10 MiB each, and 50 MiB in all. Send less at once.",
    );
  }
  if (code === "FST_ERR_CTP_INVALID_MEDIA_TYPE") {
    return new ConstellationError("invalid_request", NOT_JSON);
  }
  if (statusCode < 500)
    return new ConstellationError("invalid_request", `${message}. Mend the request and send it again.`);
  request.log.error({ err: error, route: request.routeOptions.url }, "A request failed");
  return new ConstellationError("internal", `The server failed. Its log has the cause, under request ${request.id}.`);
}
