import { readsAsTerms } from "./identifiers.js";
import type { Sensitivity } from "./names.js";
import { matchAt, type Span } from "./span.js";
import { isSecretValue } from "./values.js";

/**
 * One row for each place that makes a value a credential without naming it. The group is the secret, and it is judged
 * as a value under a name of that sensitivity. Each pattern starts with a literal and looks behind it where it must,
 * which is what keeps the scan fast; every repeat has an upper bound.
 */
type Context = readonly [kind: string, sensitivity: Sensitivity, pattern: RegExp];

const QUOTE = `(?:\\\\{0,7}["'\`])`;
const WORD = `[^\\s"'\`\\\\<\\u2000-\\uffff]`;
/** One word, without the punctuation that follows it in a sentence. */
const BARE = `${WORD}{1,255}(?<![.,;)])`;
/** An argument: all of a quoted one, or one word. */
const ARGUMENT = `${QUOTE}?((?<=')[^'\\r\\n]{1,128}(?=')|(?<=")[^"\\\\\\r\\n]{1,128}(?=[\\\\"])|${BARE})`;

/** Matches at a flag, when one of the commands stands earlier in the same command line. */
function flag(flags: string, commands: string, value: string): RegExp {
  const sameCommand = `(?:[^\\n|;]|\\\\\\r?\\n){0,200}?`;
  return new RegExp(` (?:${flags})(?=[^\\s-]\\S{5})(?<=\\b(?:${commands})\\b${sameCommand})${value}`);
}

const CONTEXTS: readonly Context[] = [
  [
    "url-password",
    "password",
    /:\\?\/\\?\/[^\s:/?#"'`<>\\]{0,128}:(?!\d{1,5}[/?#,])([^\s/"'`<>\\]{1,256})@(?=[\w[$%{<(/-])/,
  ],
  ["url-password", "token", /:\/\/[\w.-]{0,64}:(?!\d{1,5}[/?#,]|\/)([\w+=-]{0,64}\/[\w+/=-]{1,64})@(?=\w)/],
  // A database's address has no path before its @, so there even a slash belongs to the password.
  [
    "url-password",
    "password",
    /:\/\/(?<=(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql)(?:\+\w{1,16})?:\/\/)[\w.-]{0,64}:(?!\d{1,5}[/?#,])([^\s"'`<>\\@]{1,128})@(?=[\w[])/,
  ],
  ["url-token", "key", /:\/\/([\w-]{20,256})(?::(?:x-oauth-basic)?)?@/],
  ["url-password", "password", /@(?:tcp|unix)\((?<=\w:([^\s:"'`]{1,128})@\w{3,4}\()/],
  ["url-password", "password", /(?:oracle:thin:|sqlplus (?:-\w ){0,3})\w{1,64}\/([^\s@"']{1,128})@/],
  ["url-signature", "token", /[?&;](?:sig|Signature|X-(?:Amz|Goog)-Signature|u0026sig)=([\w%+/=~-]{20,1024})/],
  ["url-token", "hint", /[?&]code=([\w%/=.-]{30,512})/],

  [
    "authorization",
    "token",
    new RegExp(
      `authorization${QUOTE}?\\]?[ \\t]{0,4}(?:=>|[:=, ])[ \\t]{0,16}${QUOTE}?[a-z][\\w-]{1,24}[ \\t]{1,4}(?:(?:token|key|apikey)=${QUOTE}?)?([\\w.~+/:|%\\x1a-]{0,8191}[\\w+/]={0,2})(?![\\w"=]{0,64}=")`,
      "i",
    ),
  ],
  ["authorization", "key", /\b(?:[Bb]earer|BEARER|SSWS)(?: {1,4}|%20)([\w.~+/|-]{15,8191}[\w+/]={0,2})/],
  ["authorization", "hint", /\bBasic ([A-Za-z0-9+/]{16,1024}={0,2})/],

  [
    "password",
    "password",
    flag(
      "-[a-zA-Z]{0,4}u ?|-U |-a |--(?:proxy-)?user[ =]|--auth[ =]",
      "curl|https?|xh",
      `${QUOTE}?[^\\s:"']{0,128}:(?!//)(${BARE})`,
    ),
  ],
  ["api-key", "key", flag("-u ?|--user[ =]", "curl", `${QUOTE}?([\\w-]{16,256}):`)],
  ["password", "password", flag("-p", "mysql\\w{0,8}|mariadb|7za?", ARGUMENT)],
  [
    "password",
    "password",
    flag(
      "-p ?",
      "sshpass(?= -p)|login|mongo\\w{0,8}|twine|rabbitmqadmin|cqlsh|xfreerdp|rdesktop|evil-winrm",
      `(?!\\d{1,5}\\b)${ARGUMENT}`,
    ),
  ],
  ["password", "password", flag("-U ?|--user[ =]", "smb[a-z]{3,8}|rpcclient", `${QUOTE}?[^\\s%"']{1,64}%(${BARE})`)],
  ["secret", "secret", flag("-b ?|--body[ =]", "gh secret set", ARGUMENT)],
  [
    "password",
    "password",
    new RegExp(`rabbitmqctl (?:add_user|change_password|authenticate_user) \\S{1,64} ${ARGUMENT}`),
  ],
  [
    "password",
    "token",
    / (?:as|for) (?:the|your|my|its) password\b(?<=\s["'`]?([^\s"'`]{8,128}?)["'`]? \w{2,3} \w{2,4} password)/,
  ],
  ["password", "password", flag("-a ", "redis-cli|valkey-cli", ARGUMENT)],
  ["password", "password", flag("-P ?", "sqlcmd|bcp|mosquitto_[ps]ub|ipmitool|zip|unzip", ARGUMENT)],
  ["password", "password", flag("-[kK] ", "openssl", ARGUMENT)],
  ["password", "password", flag("-w ", "ldap[a-z]{3,8}", ARGUMENT)],
  ["password", "password", new RegExp(`-pass(?:in|out|word)? pass:${ARGUMENT}`)],
  [
    "password",
    "password",
    new RegExp(
      `htpasswd -[a-zA-Z]{0,3}b[a-zA-Z]{0,3} (?:(?<!n[a-zA-Z]{0,4} )\\S{1,192} |\\S{0,128}[./]\\S{1,64} )?\\w{1,64} ${ARGUMENT}`,
    ),
  ],
  [
    "password",
    "secret",
    new RegExp(
      `echo (?:-n )?${QUOTE}?(?:\\w{1,32}:)?(${WORD}{6,256})${QUOTE}? ?\\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\\n|]{0,120}--(?:password-stdin|with-token))`,
    ),
  ],
  ["password", "password", new RegExp(`ConvertTo-SecureString (?:-String )?(?=["'\\\\])${ARGUMENT}`)],
  [
    "password",
    "password",
    new RegExp(
      `(?:IDENTIFIED (?:WITH \\w{1,32} )?BY|identified by|(?:WITH|with|LOGIN|ENCRYPTED|encrypted) (?:PASSWORD|password)) (?=["'\\\\])${ARGUMENT}`,
    ),
  ],
  [
    "password",
    "password",
    new RegExp(`password(?<=\\bmachine \\S{1,128}\\s{1,16}login \\S{1,128}\\s{1,16}password)[ \\t]{1,8}${ARGUMENT}`),
  ],
  ["password", "password", new RegExp(`:(?:5432|6432|\\*):[\\w*-]{1,64}:[\\w.*-]{1,64}:(${BARE})`)],
  [
    "password",
    "secret",
    new RegExp(
      `(?:[aA]uth ?= ?|Auth|Credentials?|\\.login|\\.auth|\\.basic)\\(${QUOTE}[^"'\\n]{1,128}["'], ?${QUOTE}(${WORD}{4,256})${QUOTE}`,
    ),
  ],

  ["private-key", "key", /"(?:d|p|q|dp|dq|qi|k)\\{0,3}": ?\\{0,3}"([\w-]{22,1400})\\{0,3}"/],
  [
    "aws-secret-key",
    "hint",
    /A[KS]IA[A-Z0-9]{16}(?:[^A-Za-z0-9+/]|\\n|\b[A-Za-z]{1,12}\b|\/ ){1,48}?([A-Za-z0-9+/]{40})(?![\w+/=])/,
  ],

  ["password", "secret", new RegExp(`getConnection\\([^(),\\n]{1,200},[^(),\\n]{1,64}, ?(?=["\\\\])${ARGUMENT}`)],
  [
    "secret",
    "secret",
    new RegExp(
      `(?:jwt\\.(?:sign|verify|encode|decode)|createHmac)\\([^()\\n]{1,200}?, ?${QUOTE}(${WORD}{8,4096})${QUOTE}(?!:)`,
    ),
  ],
  [
    "url-token",
    "key",
    /(?:infura\.io\/(?:ws\/)?v3|alchemy(?:api)?\.(?:com|io)\/v2|quiknode\.pro|hc-ping\.com)\/([\w-]{20,64})/,
  ],

  // Tokens whose mark is not at their start
  ["telegram-token", "key", /:AA(?<=\d{8}:AA)(?<=:(?=([\w-]{34,64}))AA)/],
  [
    "discord-token",
    "key",
    /\.[\w-]{6}\.(?<=(?<![\w.-]{2}[\w.-]{8})(?=([MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,40}))[\w.-]{31,36})/,
  ],
  ["azure-client-secret", "token", /Q~(?<=(?=([\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-]))....Q~)/],
  ["azure-key", "key", /JQQJ99(?<=(?=([A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{18,32}={0,2})).{58})/],
  ["azure-storage-key", "key", /\+(?:ASt|ACDb?|ABa|ACR)(?<=(?=([A-Za-z0-9+/]{86}==)).{80})/],
  ["terraform-token", "key", /\.atlasv1\.([\w=-]{50,128})/],
  ["mailchimp-key", "key", /-us\d{1,2}\b(?<=(?<![0-9a-f])([0-9a-f]{32})-us\d{1,2})/],
  ["mailgun-key", "key", /-[0-9a-f]{8}-[0-9a-f]{8}\b(?<=(?<![0-9a-f])([0-9a-f]{32}-.{17}))/],
  ["new-relic-key", "key", /NRAL\b(?<=([0-9a-zA-Z]{36}NRAL))/],
];

const RULES = CONTEXTS.map(([kind, sensitivity, { source, flags }]) => ({
  kind,
  sensitivity,
  pattern: new RegExp(source, `${flags}gd`),
}));

/** Finds credentials by their place: in a URL, a header, a command line or a statement. */
export function findInContexts(text: string): Span[] {
  const spans: Span[] = [];
  for (const { kind, sensitivity, pattern } of RULES) {
    for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.[1] ?? [0, 0];
      const judged = text.slice(start, Math.min(end, start + 256));
      // The name of a scheme is as often followed by prose about it.
      if (kind === "authorization" && readsAsTerms(judged)) continue;
      if (isSecretValue(judged, sensitivity, "literal")) spans.push({ start, end, kind });
    }
  }
  return spans;
}

const COOKIE_HEADER = /cookie\\{0,3}["']?(?:: ?| (?=["']))\\{0,3}["']?(?=[\w.-]{1,64}=)/gi;
const COOKIE = /([\w.-]{1,64})=([^\s,;"'`\\<)\u2000-\uffff]{0,8192})(?:; ?)?/y;
const PLAIN_COOKIE = /^(?:_ga|_gid|_gcl|_fbp|_hj|ajs_|path$|domain$|expires$)/i;

/** Finds the values in a Cookie or Set-Cookie header that could stand for a session. */
export function findCookies(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (let header = matchAt(COOKIE_HEADER, text, 0); header; header = matchAt(COOKIE_HEADER, text, from)) {
    from = header.index + header[0].length;
    for (let cookie = matchAt(COOKIE, text, from); cookie; cookie = matchAt(COOKIE, text, from)) {
      const [whole, name = "", value = ""] = cookie;
      const start = from + name.length + 1;
      from += whole.length;
      if (PLAIN_COOKIE.test(name) || !isSecretValue(value.slice(0, 256), "key", "literal")) continue;
      spans.push({ start, end: start + value.length, kind: "cookie" });
    }
  }
  return spans;
}
