import { randomness } from "./randomness.js";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;
const HASH = /^(?:[0-9a-f]{6,}|[0-9A-F]{6,}|[0-9A-Z]{26}|\d+)$/;
/** Issued keys often start with one of these, where the key of a record starts with what it names. */
const ISSUED_PREFIX = /^(?:[sr]k|key|api|secret|token|live|test|prod|dev)[-_]/i;
const PATH = /^(?:[A-Za-z][a-z]{2,}(?:[-_][a-z]+)*[/:]){2}|^[a-z]{4,}(?:[-_][a-z]+)*\/[\w./-]+$|^[A-Z]{3,}#[\w#-]+$/;
const STANDARD =
  /\b(?:RFC ?\d{3}|ISO\d{3}|SHA-?\d|[HREP]S(?:256|384|512)|OAuth|OIDC|SAML|HMAC|PKC[ES]|m?TLS|x509|base64|v\d+\.\d)/i;
const FILE_ENDING =
  /^[\w./=-]+\.(?:pdf|jpe?g|webp|gif|csv|tsv|jsonl|parquet|avro|gz|tgz|zst|zip|tar|log|bin|mp[34]|docx|xlsx)$/i;

/** A word, an acronym or a number, with a version at most: `signatures`, `RFC6750`, `mTLS`, `base64url`. */
function isTerm(part: string): boolean {
  const [, head, tail = ""] = /^([A-Za-z]*)(?:\d{1,5}([a-z]*))?$/.exec(part) ?? [];
  if (head === undefined) return false;
  return [head, tail].every(
    (letters) => /^(?:[A-Za-z]{0,3}|[a-z]?[A-Z]{1,6})$/.test(letters) || randomness(letters) <= 0.25,
  );
}

/** Technical prose, whose acronyms and numbers can pass for chance: `HMAC-SHA256/RS256`, `OAuth2/OIDC-based`. */
export function readsAsTerms(value: string): boolean {
  const parts = value.split(/[-_./:,#*()[\]]+/);
  return parts.every(isTerm) && (namesStandard(value) || parts.some(isWord));
}

export function namesStandard(value: string): boolean {
  return STANDARD.test(value);
}

function isWord(part: string): boolean {
  return /^[A-Za-z][a-z]{3}[A-Za-z]*\d?$/.test(part) && randomness(part) < 0.2;
}

/**
 * The key of a cache entry, an object or a record: a path, or at least `leastWords` words joined to hashes and ids,
 * as in `Linux-npm-HASH`.
 */
export function isRecordKey(value: string, leastWords: number): boolean {
  if (ISSUED_PREFIX.test(value)) return false;
  if (FILE_ENDING.test(value) || (PATH.test(value) && isTerm(/^[A-Za-z]+/.exec(value)?.[0] ?? ""))) return true;
  // `acme_live_HASH` is how keys are issued, too.
  if (leastWords > 1 && /^\w+$/.test(value)) return false;
  const parts = value.replace(UUID, "0").split(/[-_./:#|]+/);
  const words = parts.filter((part) => !HASH.test(part));
  return (
    words.length < parts.length &&
    words.every(isTerm) &&
    words.filter((word) => /[A-Za-z]{3}/.test(word)).length >= leastWords
  );
}
