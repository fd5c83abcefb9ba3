export interface SlackSettings {
  appToken: string;
  botToken: string;
  apiUrl: string;
  pace?: Partial<Pace>;
}

export const PACE = {
  /** Slack takes about one post a second in each conversation. */
  postMs: 1100,
  /** The least time between two looks at what needs a person, however busy their workspace is. */
  restMs: 1000,
  /** The most, since a notification can be lost. */
  sweepMs: 20_000,
  /** The first wait after a failure. It doubles, up to a minute. */
  retryMs: 1000,
  /** How long a post that got no answer may still turn up. */
  inFlightMs: 15_000,
  /** How often replies are looked for that no event brought, besides after each new connection. */
  catchUpMs: 600_000,
};
export type Pace = typeof PACE;

export function backOffMs({ retryMs }: Pace, failures: number): number {
  return Math.min(retryMs * 2 ** failures, 60_000);
}
