import { isRecordKey, namesStandard, readsAsTerms } from "./identifiers.js";
import type { Sensitivity } from "./names.js";
import { hasMixedCase, looksRandom } from "./randomness.js";
import { MASK, wordSet } from "./span.js";
import { isStockLogin, isStockValue } from "./stock-values.js";

/**
 * How sure the syntax is that a value is data:
 * - `literal`: quoted, or where only data can stand (an env file, a URL, an XML element).
 * - `bare`: unquoted after `=` or `:`, so it may be code.
 * - `loose`: merely next to the name, as in a sentence or a list of arguments.
 */
export type Syntax = "literal" | "bare" | "loose";

const INTERPOLATION =
  /\$?\{\{[^{}]{0,128}\}{0,2}|[$#%]\{[^{}]{0,128}\}?|\$\([a-z][\w -]{2}[^()]{0,128}\)?|\$\([A-Za-z_][\w.]{0,64}\)|\{[a-zA-Z_\d][\w.[\]'"]{0,64}\}|%\(\w{1,64}\)s|<%.{0,128}/g;
const VARIABLE = /^(?:\\?\$(?:env:)?|[@:&*!]|%(?=.*%$))([A-Za-z_][\w.:>-]*)%?$/;
const BRACKETED = /^(?:<.*>|\[.*\]|\{.*\}|\(.*\)|__.*__|@.*@)$/;
const ELIDED = /^.{0,16}(?:\*{3}|\.{3}|…|•{3}|#{4}|_{4}|[xX]{5})[*.•#_xX]*.{0,6}$/;
const LOCATION =
  /^(?:[a-z][a-z0-9+]{1,16}:\\?\/|(?:arn|urn|vault|secretref|env|file|ssm|data|kms|npm|workspace):|~?\.{0,2}\/[\w.-]+(?:\/[\w.-]*)+$|~?\.{1,2}\/|[A-Z]:\\|projects\/)/i;
const FILE_NAME =
  /^\(?[\w./\\-]+\.(?:pem|key|crt|pub|json|ya?ml|txt|env|p12|pfx|jks|[cm]?[jt]sx?|py|go|rs|md|html|png|svg)(?::\d+){0,2}$/;
const DIGEST =
  /^(?:\$(?:2[abxy]?|argon2\w{1,2}|scrypt|pbkdf2[\w-]*|apr1|[156y])\$|pbkdf2[_:]|(?:sha\d{1,3}|md5)[:-]|SCRAM-|\{S?SHA\}|ENC[[(]|0x[0-9a-f]{40}$)/i;
const PUBLIC_KEY =
  /^(?:pk[_.-]|pub[_-]|phc_|sb_publishable_|ssh-|ecdsa-|age1|AAAA[BCE]|MIIBIjAN|MFkwEwYH|MIGfMA0G|LS0tLS1CRUdJTi|-----)/;
const VERSION_OR_DATE =
  /^(?:[\^~<>=v]{0,2}\d{1,4}(?:\.[\dx*]{1,4}){1,3}(?:[-+ ].*)?|\d{4}-\d\d-\d\d.*|\d{1,5}[a-z]{1,7}|#[0-9a-f]{3,8}|0x[0-9a-f]{1,16}[ul]{0,3})$/i;
const EMAIL = /^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,8}$/;
const REGEXP = /^\^.*\$$|^\/.*\/[gimsuy]*$|\[\^|\[(?:a-z|A-Z|0-9)|\\[dws][+*{]|\(\?[:=!]/;
/** What forms and settings put beside such a name: validation rules, an icon, the name of a header. */
const FORM_SETTING =
  /^(?:[a-z_]{3,}(?::[\w,.]+)?(?:\|[a-z_]{2,}(?::[\w,.]+)?)+|(?:mdi|fa[srlb]?|bi|ri|pi|ti|icon|i)[-:][a-z]+(?:-[a-z]+)*|[Xx](?:-(?:[A-Za-z][a-z]+|[A-Z]{2,4}|[Vv]\d))+)$/;
const HASH_OR_ID = /^(?:[0-9a-f-]+|[0-9A-F-]+|[0-9A-Z]{26}|[a-z]{2,8}_[0-9A-Za-z]{14,27})$/;
const ALPHABET = /ABCDEFGHIJKLMNOPQRSTUVWXYZabc|abcdefghijklmnopqrstuvwxyzABC/;
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-/i;

/** A value made only of words is a stand-in, a label or a type when it has one of these. */
const PLAIN_WORDS = wordSet(`a an the is are be to of in on or and not no yes must should can may will has have with for
  from if at as it this that see use set get any none null nil undefined true false empty blank default optional required
  string str text number int integer bool boolean bytes object array value var variable env input field type name user
  username login email host hidden masked unset missing invalid wrong incorrect unknown error failed expired valid ok
  enabled disabled auto prompt ask same new old current confirm enter reset please include omit inherit always never read
  write basic bearer plain hash hashed encrypted bcrypt postgres mysql root admin guest redis minioadmin foo bar baz
  foobar bad test testing demo dev local abc xyz pw pwd my some key auth pass function await async this self`);
const STAND_IN =
  /your|example|sample|dummy|fake|placeholder|change[_ -]?(?:me|it|this)|replace|redacted|removed|insert|todo|fixme|[_ -]here|not[_-]?(?:a[_-]?)?real/i;
const NAMES_ITSELF = /pass(?:w|e\b|phrase|code)|secret|token|credential|api.?key|kennwort|contrase|senha|wachtwoord/i;
const TYPE_NAME =
  /^(?:(?:big)?u?int|float|bytes|base|utf-?|sha-?|md|argon|pbkdf|scram-sha-|[her]s|aes-?|oauth|x|varchar)\d{1,3}[a-z]{0,12}$/i;

/** Says whether `value`, found under a name of the given sensitivity, is a credential. */
export function isSecretValue(given: string, sensitivity: Sensitivity, syntax: Syntax): boolean {
  if (given.length < 4) return false;
  const value = given.includes(MASK) ? given.replaceAll(MASK, "") : given;
  if (value.length < 4 || isHarmless(value) || !fitsName(value, sensitivity, syntax)) return false;
  return !isStockValue(value) && !isStockLogin(value) && !isNameOrProse(value, sensitivity, syntax);
}

function isNameOrProse(value: string, sensitivity: Sensitivity, syntax: Syntax): boolean {
  if (sensitivity === "hint" || sensitivity === "key") {
    return readsAsTerms(value) || isRecordKey(value, sensitivity === "hint" ? 1 : 2);
  }
  if (syntax !== "loose") return false;
  // People make passwords of words and numbers too, but not of the names of standards.
  return readsAsTerms(value) && (sensitivity === "token" || namesStandard(value));
}

function fitsName(value: string, sensitivity: Sensitivity, syntax: Syntax): boolean {
  const fixed = value.replace(INTERPOLATION, " ");
  if (fixed !== value || /\s/.test(value)) {
    return isPassphrase(value, sensitivity, syntax) || (sensitivity !== "hint" && hasGeneratedWord(fixed));
  }

  switch (sensitivity) {
    case "hint":
      return isGenerated(value, 20) && hasMixedCase(value) && /^[\w+/-]+={0,2}$/.test(value) && !HASH_OR_ID.test(value);
    case "key":
      return isGenerated(value, 16) && /\d|[a-z][A-Z]/.test(value) && !(syntax === "loose" && UUID.test(value));
    case "token":
      return isGenerated(value, syntax === "loose" ? 12 : 8) && !/^\D*(?:TOKEN|[tT]oken)\d*$/.test(value);
    case "secret":
      return isGenerated(value, 8) || (value.length >= 8 && isChosen(value, syntax) && !isDashedName(value));
    case "password":
      return isGenerated(value, 8) || isChosen(value, syntax) || isPassphrase(value, sensitivity, syntax);
  }
}

/** References, placeholders and the other things that stand where a credential could. */
function isHarmless(value: string): boolean {
  const variable = VARIABLE.exec(value)?.[1];
  if (variable && (/^[A-Z_]+\d*$/.test(variable) || !looksRandom(variable, 0.4))) {
    if (/^\\?[$%]/.test(value) || !/\d/.test(variable)) return true;
  }
  if (BRACKETED.test(value) && !hasGeneratedWord(value)) return true;
  if (LOCATION.test(value))
    return !value.startsWith("/") || !/^[A-Za-z0-9/]{24,}$/.test(value) || !looksRandom(value, 0.45);
  return [ELIDED, FILE_NAME, DIGEST, PUBLIC_KEY, VERSION_OR_DATE, EMAIL, REGEXP, FORM_SETTING].some((shape) =>
    shape.test(value),
  );
}

function isGenerated(value: string, minLength: number): boolean {
  if (value.length < minLength || /[\u0250-\uffff]/.test(value)) return false;
  if (isDashedName(value) || ALPHABET.test(value)) return false;
  if (/\d/.test(value)) return !TYPE_NAME.test(value) && looksRandom(value, value.length < 12 ? 0.4 : 0.3);
  return value.length >= 10 && looksRandom(value, value.length < 20 ? 0.5 : 0.38);
}

/** Such as `billing-tls-v2`, `default-token-x7k2p` or `S3_KEY_V2`: words, with at most a short generated part. */
function isDashedName(value: string): boolean {
  if (!/^(?:[a-z\d]+(?:[-_./:]+[a-z\d]+)+|[A-Z\d]+(?:[-_]+[A-Z\d]+)+)$/.test(value)) return false;
  const generated = value.split(/[-_./:]+/).filter((part) => part.length > 3 && looksRandom(part, 0.4));
  return generated.join("").length < Math.min(12, value.length / 2) && /[a-z]{3}/i.test(value) && !UUID.test(value);
}

function hasGeneratedWord(text: string): boolean {
  const words = text.match(/[\w+=!@#%^&*-]{12,}/g) ?? [];
  return words.some((word) => /\d/.test(word) && !HASH_OR_ID.test(word) && looksRandom(word, 0.45));
}

/** A password as people make them up: words with digits or symbols, or a row of digits. */
function isChosen(value: string, syntax: Syntax): boolean {
  if (value.length < 6 || STAND_IN.test(value) || TYPE_NAME.test(value) || /^(.)\1*$/.test(value)) return false;
  // A sentence in a script without spaces, or a piece of markup.
  if (/[\u3040-\u9fff\u0e00-\u0e7f]{4}|^\w+=["'{]/.test(value)) return false;
  if (!/\p{L}/u.test(value)) return syntax !== "loose" && /^\d+$/.test(value);
  if (/^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(value) || /^-|^%[\d.]*[a-z]|\\[ux][\da-f]{2}/i.test(value)) return false;
  const hasSymbol = /[\w][!@#$%^&*+]+\w|^[\w@$:.-]+[!#$%]{1,3}$/.test(value);
  if (!/\d/.test(value)) return hasSymbol && (syntax === "literal" || /\w[@#$]\w/.test(value));
  if (syntax === "literal" || hasSymbol) return true;
  if (/[a-z][A-Z][a-z]+\d{1,3}[A-Z][a-z]{3}/.test(value)) return false;
  if (/^(?:[A-Z][a-z]+){2,}(?:[A-Z][a-z]+|V)\d$/.test(value)) return false;
  // `password2` and `user1Secret` are variables.
  return !(NAMES_ITSELF.test(value) || /pass|pwd|key/i.test(value)) || /\d\d$|[a-z]\d[a-z]/.test(value);
}

/** A password of plain words. Only its place tells it from a label or a variable, so that must be certain. */
function isPassphrase(value: string, sensitivity: Sensitivity, syntax: Syntax): boolean {
  if (sensitivity !== "password" || syntax === "loose" || value.length < 6) return false;
  if (!/^[A-Za-z][A-Za-z\d]*(?:[ _-][A-Za-z\d]+)*!?$/.test(value) || /^(.)\1*$|^[A-Z_]+$/.test(value)) return false;
  if (STAND_IN.test(value) || NAMES_ITSELF.test(value) || TYPE_NAME.test(value)) return false;
  const words = value.split(/[ _-]|(?<=[a-z])(?=[A-Z])/);
  if (words.some((word) => PLAIN_WORDS.has(word.toLowerCase()))) return false;
  if (syntax === "bare") return value.split("-").length >= 3;
  // A capital and no digit is how a label is written, in any language.
  return /\d/.test(value) || (!/^[A-Z][a-z]*(?: |$)/.test(value) && value.split(" ").length !== 2);
}
