import type { Command } from "commander";
import type { TokenScope } from "../../domain/schemas/common.js";
import { until } from "../output/format.js";
import { hoursOf } from "./times.js";

export interface ScopeOptions {
  postOnly?: string[];
  expiresIn?: number;
}

export function withTokenScope(command: Command): Command {
  return command
    .option("--post-only <channel...>", "the token sends to these channels and reads nothing")
    .option("--expires-in <time>", "the token ends after this long, such as 12h or 30d", hoursOf);
}

export function scopeOf({ postOnly, expiresIn }: ScopeOptions): TokenScope {
  return { postOnly, expiresInHours: expiresIn };
}

/** What narrows a token just made, as sentences. The server may have given it a shorter life than was asked for. */
export function scopeRemarks({ postOnly }: ScopeOptions, expiresAt?: string | null): string[] {
  return [
    ...(postOnly ? [`It posts to ${postOnly.join(", ")} and reads nothing.`] : []),
    ...(expiresAt ? [`It ends ${until(expiresAt)}.`] : []),
  ];
}
