// Credentials for tests, assembled at run time from a seed. None is real, and none stands in the repository.
import { createHash } from "node:crypto";

export const DIGITS = "0123456789";
export const LOWER = "abcdefghijklmnopqrstuvwxyz";
export const UPPER = LOWER.toUpperCase();
const ALNUM = UPPER + LOWER + DIGITS;

/** Random strings that are the same for the same seed. */
export function randomStrings(seed = 1) {
  let calls = 0;
  const bytes = (length: number) =>
    createHash("shake256", { outputLength: length }).update(`${seed}:${calls++}`).digest();
  const from = (alphabet: string, length: number) =>
    Array.from(bytes(length), (byte) => alphabet[byte % alphabet.length]).join("");
  const hex = (length: number) => from(`${DIGITS}abcdef`, length);
  return {
    from,
    hex,
    bytes,
    alnum: (length: number) => from(ALNUM, length),
    url64: (length: number) => from(`${ALNUM}-_`, length),
    base64: (byteCount: number) => bytes(byteCount).toString("base64"),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join("-"),
    password: () => `${from(UPPER, 1)}${from(DIGITS, 1)}${from(ALNUM, 14)}${from(DIGITS, 1)}${from(LOWER, 1)}`,
  };
}

export interface SampleSecret {
  /** The kind that redaction reports, once, for `text`. */
  kind: string;
  text: string;
  /** The part of `text` that must be found nowhere afterwards. */
  secret: string;
}

export function githubToken(seed = 1) {
  return `ghp_${randomStrings(seed).alnum(36)}`;
}

/** An armoured block. `body` is its lines of base64. */
export function pemBlock(label = "RSA PRIVATE KEY", seed = 1) {
  const body =
    randomStrings(seed)
      .base64(400)
      .match(/.{1,64}/g) ?? [];
  const lines = [`-----BEGIN ${label}-----`, ...body, `-----END ${label}-----`];
  return { text: lines.join("\n"), lines, body };
}

/** Tokens that are recognised wherever they stand. */
export function sampleTokens(seed = 1): SampleSecret[] {
  const r = randomStrings(seed);
  const json = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const rows: [kind: string, before: string, secret: string, after?: string][] = [
    ["constellation-token", "cst_", r.url64(43)],
    ["constellation-invite", "https://team.test/join#csi_", r.url64(32)],
    ["constellation-operator-token", "cso_", r.url64(43)],
    ["webhook-secret", "whsec_", r.base64(32)],
    ["aws-access-key-id", "AKIA", r.from(`${UPPER}234567`, 16)],
    ["github-token", "ghp_", r.alnum(36)],
    ["github-token", "github_pat_", `${r.alnum(22)}_${r.alnum(59)}`],
    ["gitlab-token", "glpat-", r.alnum(20)],
    ["anthropic-key", "sk-ant-api03-", r.url64(95)],
    ["openai-key", "sk-proj-", r.url64(156)],
    ["api-key", "sk-", r.hex(32)],
    ["google-api-key", "AIza", r.url64(35)],
    ["huggingface-token", "hf_", r.from(UPPER + LOWER, 34)],
    ["stripe-key", "sk_live_", r.alnum(24)],
    ["npm-token", "npm_", r.alnum(36)],
    ["slack-token", "xoxb-", `${r.from(DIGITS, 12)}-${r.from(DIGITS, 13)}-${r.alnum(24)}`],
    ["slack-webhook", "https://hooks.slack.com/services/T0AAAAAAA/B0AAAAAAA/", r.alnum(24)],
    ["sendgrid-key", "SG.", `${r.url64(22)}.${r.url64(43)}`],
    ["digitalocean-token", "dop_v1_", r.hex(64)],
    ["vault-token", "hvs.", r.url64(90)],
    ["telegram-token", `${r.from(DIGITS, 10)}:AA`, r.url64(33)],
    ["discord-token", "M", `${r.alnum(25)}.${r.alnum(6)}.${r.url64(38)}`],
    ["azure-client-secret", `${r.alnum(3)}8Q~`, r.alnum(34)],
    ["terraform-token", `${r.alnum(14)}.atlasv1.`, r.alnum(67)],
    ["mailchimp-key", "", r.hex(32), "-us14"],
    ["jwt", `${json({ alg: "HS256" })}.${json({ sub: r.uuid() })}.`, r.url64(43)],
    ["url-password", "postgres://app:", r.password(), "@db.test:5432/main"],
  ];
  return rows.map(([kind, before, secret, after = ""]) => ({ kind, secret, text: before + secret + after }));
}

/** One credential in each text: the tokens, a private key, and values that only their place gives away. */
export function sampleSecrets(seed = 1): SampleSecret[] {
  const r = randomStrings(-seed);
  const key = pemBlock("RSA PRIVATE KEY", seed);
  const placed = (kind: string, secret: string, template: string) => ({
    kind,
    secret,
    text: template.replace("§", secret),
  });
  return [
    ...sampleTokens(seed),
    { kind: "private-key", text: key.text, secret: key.body[1]?.slice(2) ?? "" },
    placed("authorization", r.alnum(40), "Authorization: Bearer §"),
    placed("cookie", r.alnum(32), "Cookie: theme=dark; sid=§"),
    placed("password", r.password(), "DB_PASSWORD=§"),
    placed("password", r.password(), "curl -u admin:§ https://api.test/"),
    placed("api-key", r.hex(32), '{"apiKey": "§"}'),
  ];
}
