import { maxHeaderSize, STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import { ConstellationError, type Problem } from "../domain/errors.js";

/** Answers what Node's HTTP parser gave up on, and so no route saw, as `application/problem+json` like any error. */
export function refuseUnreadable({ code }: { code: string }, socket: Socket): void {
  if (!socket.writable) return void socket.destroy();
  const problem = problemFor(code);
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    "content-type: application/problem+json; charset=utf-8",
    `content-length: ${Buffer.byteLength(body)}`,
    "connection: close",
  ];
  socket.write(`${head.join("\r\n")}\r\n\r\n${body}`);
  socket.destroySoon();
}

function problemFor(code: string): Problem {
  if (code === "HPE_HEADER_OVERFLOW") {
    const detail = `The address and the headers together are over ${maxHeaderSize / 1024} KiB. Shorten the query.`;
    return { ...new ConstellationError("too_large", detail).toProblem(), status: 431 };
  }
  if (code === "ERR_HTTP_REQUEST_TIMEOUT") {
    const detail = "The request took too long to arrive. Send it again.";
    return { ...new ConstellationError("invalid_request", detail).toProblem(), status: 408 };
  }
  const detail = "The request is not valid HTTP. Percent-encode the address, and check its http:// or https://.";
  return new ConstellationError("invalid_request", detail).toProblem();
}
