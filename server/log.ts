import { type DestinationStream, type Logger, pino } from "pino";
import { redact } from "../domain/redaction/index.js";

/** JSON lines on standard error. Nothing logs a token or a participant's text. */
export function createLog(level = "info", destination: DestinationStream = pino.destination(2)): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
}

/** Libraries hang requests and rows on their errors, so only these fields are kept. */
function describeError(error: unknown): object | undefined {
  if (error === undefined) return undefined;
  if (!(error instanceof Error)) return { message: redact(String(error)).text };
  return {
    type: error.name,
    message: redact(error.message).text,
    stack: error.stack?.split("\n").filter((line) => line.startsWith("    at ")),
    cause: describeError(error.cause),
  };
}
