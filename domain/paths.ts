import { normalize } from "./unicode.js";

export interface RefusedPath {
  path: string;
  reason: string;
}

/** A path as a bundle stores it: `/` between names, no `.` or empty names. It does not make a bad path good. */
export function normalizeBundlePath(path: string): string {
  const names = path.split(/[\\/]/).filter((name) => name !== "" && name !== ".");
  return (/^[\\/]/.test(path) ? "/" : "") + names.join("/");
}

/** Every path that a bundle must not hold, as it was given and with the reason. Judged by name alone. */
export function checkBundlePaths(paths: string[]): RefusedPath[] {
  const entries = paths.map((path) => {
    const normal = normalizeBundlePath(path);
    const names = normal.split("/").map(foldName);
    return { path, key: names.join("/"), reason: unsafeReason(normal, names) ?? secretReason(names) };
  });

  const files = new Map<string, string>();
  for (const entry of entries) {
    if (entry.reason) continue;
    const first = files.get(entry.key);
    if (first === undefined) files.set(entry.key, entry.path);
    else if (first === entry.path) entry.reason = "is listed twice";
    else entry.reason = `is the same file as ${JSON.stringify(first)} on some systems`;
  }

  // With a slash added, a folder sorts directly before its contents.
  const sorted = entries.filter((entry) => !entry.reason).sort((a, b) => (`${a.key}/` < `${b.key}/` ? -1 : 1));
  sorted.forEach((entry, index) => {
    const next = sorted[index + 1];
    if (next?.key.startsWith(`${entry.key}/`)) {
      entry.reason = `is a file, but also a folder of ${JSON.stringify(next.path)}`;
    }
  });

  return entries.flatMap(({ path, reason }) => (reason ? [{ path, reason }] : []));
}

/** Whether a file of this name holds credentials, wherever it is. */
export function isSecretPath(path: string): boolean {
  return secretReason(normalizeBundlePath(path).split("/").map(foldName)) !== undefined;
}

/** One spelling for all that some file system takes as the same name. */
function foldName(name: string): string {
  // macOS ignores case, composition and zero-width characters; Windows drops trailing dots and spaces.
  const folded = normalize(normalize(name.replace(ZERO_WIDTH, ""), "NFC").toUpperCase().toLowerCase(), "NFC");
  let end = folded.length;
  while (end > 0 && (folded[end - 1] === "." || folded[end - 1] === " ")) end--;
  return folded.slice(0, end);
}

const ZERO_WIDTH = /[\u200b-\u200f\u2060\u206a-\u206f\ufeff]/g;
const CONTROL = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u;
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

function unsafeReason(path: string, names: string[]): string | undefined {
  if (path.trim() === "") return "is empty";
  if (CONTROL.test(path)) return "holds a control character";
  if (/^(?:\/|[a-z]:|~\/)/i.test(path)) return "is absolute; give it relative to the project";
  if (byteLength(path) > MAX_PATH_BYTES) return `is longer than ${MAX_PATH_BYTES} bytes`;
  const given = path.split("/");
  if (given.includes("..")) return 'holds ".."';
  if (given.some((name) => byteLength(name) > MAX_NAME_BYTES)) return `has a name over ${MAX_NAME_BYTES} bytes`;
  if (names.includes("")) return "has a name of only dots or spaces";
  if (names.some((name) => /^(?:\.git|git~\d)(?::|$)/.test(name))) return "is part of git's own data";
  return undefined;
}

const KEY = "is a private key or key store";
const LOGIN = "holds login credentials";
const CLOUD = "holds cloud credentials";
const REGISTRY = "holds package registry credentials";
const SECRETS = "is a secrets file";
const DATA = "(?:json|ya?ml|toml|ini|xml|csv|txt|conf|cfg|properties)";

/** Each pattern is matched against the end of the folded path, starting at a name. */
const SECRET_PATHS: [reason: string, ...patterns: string[]][] = [
  ["is an environment file", "\\.env(?:[._-][^/]*)?", "[^/]*\\.env(?:\\.local)?", "\\.envrc[^/]*", "\\.flaskenv"],
  ["is an environment file", "\\.dev\\.vars[^/]*", "\\.renviron"],
  [KEY, "[^/]*\\.(?:pem|key|p8|p12|pfx|pkcs8|pkcs12|pk8|jks|jceks|bks|keystore|ppk|pvk|snk|keytab|ovpn)"],
  [KEY, "(?:[^/]*[_.-])?id[_-](?:rsa|dsa|ecdsa|ed25519|ed448|xmss)(?:[_-][^/.]*)?", "[^/.]*_(?:rsa|ecdsa|ed25519)"],
  [KEY, "ssh_host_[^/]*_key", "secring\\.[^/]+", "[^/]*(?:private|secret)[^/]*\\.(?:asc|gpg|pgp|der|jwk)"],
  [KEY, "(?:private|deploy)[_-]?key(?:\\.txt)?", "sops/age/keys\\.txt", "wallet\\.dat", "krb5cc_[^/]*"],
  ["is a password store", "[^/]*\\.(?:kdbx?|keychain|keychain-db|keyring|psafe3|1pux|1pif)"],
  ["is a password store", "logins\\.json", "key[34]\\.db", "login data", "cookies\\.(?:sqlite|txt)"],
  [LOGIN, "[._]netrc", "\\.authinfo", "\\.pgpass", "pgpass\\.conf", "\\.pg_service\\.conf", "\\.my(?:login)?\\.cnf"],
  [LOGIN, "\\.git-credentials", "\\.gitcookies", "\\.config/git/credentials", "\\.?htpasswd", "\\.htdigest"],
  [LOGIN, "etc/g?shadow-?", "\\.vault[_-](?:token|pass(?:word)?)(?:\\.txt)?", "\\.smbcredentials", "\\.msmtprc"],
  [LOGIN, "gh/hosts\\.ya?ml", "\\.config/(?:hub|glab-cli/config\\.yml|github-copilot/[^/]+)", "\\.codex/auth\\.json"],
  [LOGIN, "huggingface/(?:token|stored_tokens)", "\\.?kaggle/kaggle\\.json", "\\.sentryclirc", "\\.vscode/sftp\\.json"],
  [CLOUD, "\\.aws/(?:credentials|config|(?:sso|cli)/.+)", "\\.boto", "\\.s3cfg", "\\.passwd-s3fs", "rclone\\.conf"],
  [CLOUD, "application_default_credentials\\.json", "\\.config/(?:gcloud|doctl|hcloud)/.+", "\\.(?:azure|oci)/.+"],
  [CLOUD, "[^/]*service[_-]?account[^/]*\\.json", "[^/]*firebase-adminsdk[^/]*\\.json", "client_secret[^/]*\\.json"],
  [CLOUD, "[^/]*(?:sa|gcp|gcloud)[_-]key\\.json", "[^/]*accesskeys\\.csv", "[^/]*\\.publishsettings"],
  [CLOUD, "\\.kube/config[^/]*", "(?:[^/]*[._-])?kubeconfig(?:[_-][^/.]*)?(?:\\.(?:ya?ml|json|conf))?"],
  [CLOUD, "\\.terraformrc", "terraform\\.rc", "credentials\\.tfrc\\.json", "\\.databrickscfg", "\\.fly/config\\.yml"],
  ["holds Terraform state or variables", "[^/]*\\.tfstate(?:\\.\\d+)?", "(?:terraform|secrets?)(?:\\.auto)?\\.tfvars"],
  [REGISTRY, "\\.npmrc", "\\.pypirc", "\\.(?:gem|cargo)/credentials(?:\\.toml)?", "\\.composer/auth\\.json"],
  [REGISTRY, "\\.docker/config\\.json", "\\.dockercfg", "\\.dockerconfigjson", "containers/auth\\.json"],
  [REGISTRY, "\\.m2/settings(?:-security)?\\.xml", "\\.gradle/gradle\\.properties", "pypoetry/auth\\.toml"],
  [SECRETS, `\\.?(?:credentials|secrets?)(?:\\.(?:local|dev|prod|production|staging))?\\.${DATA}`],
  [SECRETS, "\\.?credentials", "\\.secrets?", "[^/]*\\.secrets?", "[^/]*[_-]credentials\\.(?:json|csv)"],
  ["is a shell history", "\\.(?:bash|zsh|sh|psql|mysql|python|node_repl|rediscli|sqlite)_history", "fish_history"],
];
const SECRET_FILES = SECRET_PATHS.map(([reason, ...patterns]) => ({
  reason,
  pattern: new RegExp(`(?:^|/)(?:${patterns.join("|")})$`),
}));

const SECRET_FOLDERS = new Set([".ssh", ".gnupg", ".password-store", ".secrets"]);
const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|schema)(?:\.(?:json|ya?ml|toml|txt|md|env))?$/;
const ENV_TEMPLATE = /^\.?(?:example|sample|template)\.env$|^\.env\.d\.ts$/;
const WINDOWS_MAIN_STREAM = /::\$data$/;
const BACKUP_ENDING = /(?:\.(?:bak|backup|old|orig|save|copy|tmp|sw[op]|\d{1,8})|~| copy| \(\d{1,3}\)){1,3}$/;

function secretReason(names: string[]): string | undefined {
  const folder = names.find((name) => SECRET_FOLDERS.has(name));
  if (folder) return `is in ${folder}/, which holds keys`;
  const file = names.at(-1) ?? "";
  if (TEMPLATE.test(file) || ENV_TEMPLATE.test(file)) return undefined;
  const path = names
    .map((name) => name.trimStart())
    .join("/")
    .replace(WINDOWS_MAIN_STREAM, "");
  const original = path.replace(BACKUP_ENDING, "");
  return SECRET_FILES.find(({ pattern }) => pattern.test(path) || pattern.test(original))?.reason;
}

/** Every path that a patch reads or writes, once each: both sides of a rename or copy, and never `/dev/null`. */
export function pathsInPatch(patch: string): string[] {
  const paths = new Set<string>();
  let headerPaths: string[] = [];
  let oldLines = 0;
  let newLines = 0;
  const flushHeader = (): void => {
    for (const path of headerPaths) paths.add(path);
    headerPaths = [];
  };

  const lines = patch.replace(/^\ufeff/, "").split(/\r?\n/);
  for (const [index, line] of lines.entries()) {
    // Inside a hunk, "--- x" is the removal of the line "-- x".
    if ((oldLines > 0 || newLines > 0) && /^(?:[-+ \\]|$)/.test(line)) {
      if (!/^[+\\]/.test(line)) oldLines--;
      if (!/^[-\\]/.test(line)) newLines--;
      continue;
    }
    const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
    oldLines = hunk ? Number(hunk[1] ?? 1) : 0;
    newLines = hunk ? Number(hunk[2] ?? 1) : 0;

    const [, keyword, rest = ""] = HEADER.exec(line) ?? [];
    if (!keyword) continue;
    if (keyword === "diff --git") {
      flushHeader();
      headerPaths = pathsInGitHeader(rest);
    } else if (keyword === "---" || keyword === "+++") {
      const paired = keyword === "---" ? lines[index + 1]?.startsWith("+++ ") : lines[index - 1]?.startsWith("--- ");
      const name = unquote(rest.split("\t", 1)[0] ?? "");
      if (paired && name !== "/dev/null") paths.add(withoutPrefix(name));
    } else {
      // These lines name the files exactly, where the header of a rename can be split in several ways.
      if (!keyword.startsWith("diff")) headerPaths = [];
      paths.add(unquote(rest));
    }
  }
  flushHeader();
  return [...paths];
}

const HEADER = /^(diff --(?:git|cc|combined)|---|\+\+\+|(?:rename|copy) (?:from|to)|rename (?:old|new)) (.+)$/s;

function pathsInGitHeader(names: string): string[] {
  const middle = (names.length - 1) / 2;
  const halves = [names.slice(0, middle), names.slice(middle + 1)].map((name) => withoutPrefix(unquote(name)));
  if (names[middle] === " " && halves[0] === halves[1]) return halves;
  const space = [' "', '" ', " b/", " "]
    .map((mark) => (names.includes(mark) ? names.indexOf(mark) + mark.indexOf(" ") : -1))
    .find((index) => index > 0);
  const sides = space ? [names.slice(0, space), names.slice(space + 1)] : [names];
  return sides.map((name) => withoutPrefix(unquote(name)));
}

/** git writes `a/` and `b/`, or `c/`, `i/`, `o/`, `w/`, `1/` and `2/` with diff.mnemonicPrefix. */
function withoutPrefix(name: string): string {
  return name.replace(/^[abciow12]\//, "");
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Undoes git's C-style quoting, in which a run of octal escapes is UTF-8. */
function unquote(name: string): string {
  if (!name.startsWith('"') || !name.endsWith('"')) return name;
  return name.slice(1, -1).replace(/((?:\\[0-3][0-7]{2}){1,1024})|\\(.)/g, (_, octal?: string, char = "") => {
    if (!octal) return ESCAPES[char] ?? char;
    const digits = octal.slice(1).split("\\");
    return new TextDecoder().decode(Uint8Array.from(digits, (byte) => Number.parseInt(byte, 8)));
  });
}
