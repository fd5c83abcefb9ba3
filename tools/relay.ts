import { Calls, type Request } from "../client/calls.js";

/** Calls that a function carries out, for tools that run inside the server. */
export class RelayedCalls extends Calls {
  constructor(protected readonly request: (route: string, request: Request) => Promise<unknown>) {
    super();
  }
}
