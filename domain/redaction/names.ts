import { wordSet } from "./span.js";

/**
 * What a name says about its value, from the most to the least telling:
 * - `password`: a person may have chosen it, so even plain words count.
 * - `secret`: words count when digits or symbols are mixed in.
 * - `token`: it must look generated. Parsers have tokens too.
 * - `key`: it must be long and look generated.
 * - `hint`: as `key`, and not in the shape of a hash or an id.
 */
export type Sensitivity = "password" | "secret" | "token" | "key" | "hint";

export interface SecretName {
  kind: string;
  sensitivity: Sensitivity;
}

/** Every name that `classifyName` accepts holds one of these. */
export const NAME_STEMS =
  "pass|pw|psk|secret|token|key|cred|auth|bearer|sess(?:ion)?id|salt|pepper|mnemonic|seed|cookie|jwt|pat\\b|" +
  "kennwort|contrase|senha|wachtwoord|пароль|密码|パスワード|비밀번호";

const PASSWORD = /(?:password|passwd|passphrase|passcode|passwort|kennwort|contrase[nñ]a|senha|wachtwoord|mnemonic)$/;
const PASSWORD_ABBREVIATION = /^(?:db|my|pg|ssh|smtp|ftp|root|admin|user|bind|store|key|require|master)?(?:pass|pwd?)$/;
const OTHER_PASSWORD_WORDS = wordSet("psk masterauth passe пароль 密码 パスワード 비밀번호");
const JOINED_KEY = /^\w{0,20}(?:api|access|secret|private|auth|app|license|master|signing|encryption|account)key$/;

const SECRET_KEY_QUALIFIERS =
  wordSet(`api access secret private priv auth app application license licence master signing
  encryption encrypt crypto cipher account subscription shared preshared client consumer service admin server session
  hmac aes jwt deploy write integration routing ingest functions developer unseal recovery webhook role sdk`);
const PLAIN_KEY_QUALIFIERS =
  wordSet(`public pub publishable anon site cache idempotency idempotence dedup dedupe primary
  foreign partition sort range hash row object s3 file storage map index lookup unique group message item node parent
  host gpg pgp recv socket websocket translation project issue query lock restore shard record entity column search verify
  verification trace build asset blob correlation job task event source target dest destination request metric
  deduplication idempotent duplicate ordering sharding partitioning concurrency surrogate composite natural business
  upload image photo avatar attachment document artifact bucket thumbnail such matched hit kms memo etag`);
const PLAIN_TOKEN_QUALIFIERS = wordSet(`page next prev previous continuation cursor pagination sync resume idempotency
  cancel cancellation request change lock fencing public publishable stop start end`);
const PLAIN_PASSWORD_QUALIFIERS = wordSet(`hashed has is show hide forgot reset invalid wrong missing incorrect enter
  first second render compiler no`);
/** After these, a name is about a credential and no longer holds it. */
const ABOUT =
  wordSet(`id ids name names arn url uri endpoint path file filename dir ref type kind format length len size
  count min max limit ttl expiry expires expiration lifetime at hash hashed digest sha sha1 sha256 md5 checksum
  fingerprint thumbprint etag version prefix suffix header field label hint placeholder pattern regex policy algorithm
  alg method mode provider address chars charset alphabet characters error message pub public stdin integrity commit`);
/** These pick one credential out of several. */
const VARIANT =
  wordSet(`value val string str text plain plaintext raw b64 base64 base hex bytes data prod production dev
  development staging stage test live local old new current primary secondary default backup confirm confirmation ci`);

/** Says whether a variable, field, header or flag is named like a credential, in any naming style. */
export function classifyName(name: string): SecretName | undefined {
  if (name === "PWD" || name === "OLDPWD") return { kind: "password", sensitivity: "token" };
  const words = name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .split(/[ _.-]+/)
    .filter((word) => !/^v?\d*$/.test(word));
  // What is made from a public key is public too, such as .NET's `PublicKeyToken`.
  if (/\bpublic ?key ?(?:token)?$/.test(words.join(" "))) return undefined;
  let exact = true;
  for (let i = words.length - 1; i >= 0; i--) {
    const word = words[i] ?? "";
    const found = classifyWord(word.replace(/\d{1,4}$/, ""), words[i - 1] ?? "", name);
    if (word === "psk" && !exact) return undefined;
    if (found)
      return exact ? found : { kind: found.kind, sensitivity: found.sensitivity === "password" ? "token" : "hint" };
    if (ABOUT.has(word) && !(word === "id" && words[i - 1] === "secret" && words[i - 2] !== undefined))
      return undefined;
    exact &&= VARIANT.has(word);
  }
  return undefined;
}

function classifyWord(word: string, before: string, name: string): SecretName | undefined {
  if (PASSWORD.test(word) || OTHER_PASSWORD_WORDS.has(word)) {
    return { kind: "password", sensitivity: PLAIN_PASSWORD_QUALIFIERS.has(before) ? "token" : "password" };
  }
  if (PASSWORD_ABBREVIATION.test(word)) {
    if (PLAIN_PASSWORD_QUALIFIERS.has(before)) return undefined;
    return { kind: "password", sensitivity: /^[A-Z\d]+_[A-Z\d_]+$/.test(name) ? "password" : "secret" };
  }
  if (word.endsWith("secret")) return { kind: "secret", sensitivity: "secret" };
  if (word.endsWith("token")) {
    return PLAIN_TOKEN_QUALIFIERS.has(before) ? undefined : { kind: "token", sensitivity: "token" };
  }
  if (JOINED_KEY.test(word)) return keyName(word);
  if (word === "key" || word === "keys") {
    if (SECRET_KEY_QUALIFIERS.has(before)) return keyName(before);
    if (PLAIN_KEY_QUALIFIERS.has(before) && !/^(?:PRIMARY|[A-Z_]+_(?:STORAGE|PRIMARY))_KEY$/.test(name))
      return undefined;
    return { kind: "key", sensitivity: before ? "key" : "hint" };
  }
  if (/^(?:auth|authorization|bearer|jwt|pat|creds?|credentials?)$/.test(word)) {
    return { kind: "credential", sensitivity: "token" };
  }
  if (/^(?:salt|pepper|secrets|passwords|tokens|sessid|sessionid|phpsessid|jsessionid)$/.test(word)) {
    return { kind: "secret", sensitivity: "key" };
  }
  if (/^(?:cookie|seed)$/.test(word)) return { kind: "secret", sensitivity: "hint" };
  return undefined;
}

function keyName(qualifier: string): SecretName {
  const isApiKey = qualifier.includes("api");
  return {
    kind: isApiKey ? "api-key" : "secret-key",
    sensitivity: isApiKey || /secret|encryption|signing|master/.test(qualifier) ? "secret" : "token",
  };
}
