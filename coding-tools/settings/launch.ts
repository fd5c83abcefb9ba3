import { CLAIM_VARIABLE } from "../../home/claims.js";

export const IDENTITY_VARIABLES = ["CONSTELLATION_URL", "CONSTELLATION_TOKEN"];

/** How another program starts this CLI, whatever its PATH and its folder. It holds no token and no password. */
export interface Launch {
  command: string;
  args: (...words: string[]) => string[];
  env: Record<string, string>;
  /** Variables that the tool has to pass on from its own environment. */
  passedOn: string[];
  /** The options of `hook wake` that say who else may wake a session. */
  wakers?: string[];
}

/** Whether or not they are set now: a worker sets them for its command, whose tools must not act as another agent or run. */
export function withIdentity(variables: string[]): string[] {
  return [...new Set([...IDENTITY_VARIABLES, CLAIM_VARIABLE, ...variables])];
}
