export interface Finding {
  kind: string;
  count: number;
}

const RULES: [kind: string, pattern: RegExp][] = [
  ["constellation-token", /\bcst_[\w-]{43}/g],
  ["constellation-invite", /\bcsi_[\w-]{32}/g],
  ["constellation-operator-token", /\bcso_[\w-]{43}/g],
  ["webhook-secret", /\bwhsec_[A-Za-z0-9+/]{24,200}={0,2}/g],
  ["aws-access-key-id", /\b(?:AKIA|ASIA)[A-Z2-7]{16}\b/g],
  ["github-token", /\bgh[pousr]_[A-Za-z0-9]{36,255}/g],
  ["anthropic-key", /\bsk-ant-[\w-]{32,255}/g],
];

/** Replaces each credential in `text` with `[redacted:KIND]`, and counts them by kind. */
export function redact(text: string): { text: string; found: Finding[] } {
  const found: Finding[] = [];
  let result = text;
  for (const [kind, pattern] of RULES) {
    let count = 0;
    result = result.replace(pattern, () => {
      count++;
      return `[redacted:${kind}]`;
    });
    if (count > 0) found.push({ kind, count });
  }
  return { text: result, found };
}
