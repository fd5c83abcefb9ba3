export const DEFAULT_DAILY_TOKENS = { agent: 1_000_000, workspace: 5_000_000 } as const;

export const USAGE_DAYS = 30;

/** What one turn may do and see. */
export const TURN_LIMITS = {
  modelCalls: 10,
  toolCallsPerAnswer: 8,
  /** The longest answer of one call, thinking included, unless the gateway's options set another. */
  answerTokens: 16_384,
  /** A budget with less room than this for the answer does not cover a call. */
  leastAnswerTokens: 256,
  transcriptCharacters: 300_000,
  threadMessages: 100,
  threadCharacters: 48_000,
  messageCharacters: 12_000,
  fileCharacters: 24_000,
} as const;
