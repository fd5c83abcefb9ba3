/** For each letter from a to z, the letters that commonly follow it in English words and in identifiers. */
const FOLLOWERS = `bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdegilorsuy abcdefgilmnpqrstvwxy aefilortuy aeghilnorsu
  aeiortu abcdefglmnoprstvxz aeosu aeis adefilostuy abeilmopsu acdefgiklnostuvy abcdfgiklmnoprstuvwx aehiloprstu lu
  acdefgiklmnorstuvy acehiklmopqstuwy acehiloprstuy abcdefgilmnprst aeio aehinors aceipt eilmnops aeio`.split(/\s+/);

const COMMON_PAIR = new Uint8Array(26 * 26);
FOLLOWERS.forEach((letters, first) => {
  for (const letter of letters) COMMON_PAIR[first * 26 + letter.charCodeAt(0) - 97] = 1;
});

const OTHER = 0;
const DIGIT = 1;
const UPPER = 2;
const LOWER = 3;
const WINDOW = 24;

function classOf(code: number): number {
  if (code >= 97) return code <= 122 ? LOWER : OTHER;
  if (code >= 65) return code <= 90 ? UPPER : OTHER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

/**
 * The share of neighbouring characters that words would not put together: about 0.1 for names and prose, and 0.5 to
 * 0.8 for generated strings. A dense stretch scores by itself, so padding a secret with words does not hide it.
 */
export function randomness(text: string): number {
  let pairs = 0;
  let odd = 0;
  let recent = 0;
  let oddRecently = 0;
  let densest = 0;
  for (let i = 1; i < text.length; i++) {
    const left = text.charCodeAt(i - 1);
    const right = text.charCodeAt(i);
    const leftClass = classOf(left);
    const rightClass = classOf(right);
    if (leftClass === OTHER || rightClass === OTHER || (leftClass === DIGIT && rightClass === DIGIT)) continue;
    const switches = leftClass === DIGIT || rightClass === DIGIT || (leftClass === LOWER && rightClass === UPPER);
    const isOdd = switches || !COMMON_PAIR[((left | 32) - 97) * 26 + (right | 32) - 97] ? 1 : 0;
    pairs++;
    odd += isOdd;
    recent = (recent << 1) | isOdd;
    oddRecently += isOdd - ((recent >> WINDOW) & 1);
    densest = Math.max(densest, oddRecently);
  }
  if (pairs === 0) return 0;
  return Math.max(odd / pairs, densest > WINDOW / 2 ? densest / WINDOW : 0);
}

const FILLER = /x{4,64}|X{4,64}|0{8,64}/g;
const AWS_DOCUMENTATION_KEY = /^(?:.{9}|.{13}|.{33})EXAMPLE$|^.{30}EXAMPLEKEY$/;

/** Whether `text` reads as generated, and not as words or as filler such as `xxxx`. */
export function looksRandom(text: string, threshold = 0.34): boolean {
  if (randomness(text) < threshold || AWS_DOCUMENTATION_KEY.test(text)) return false;
  if (isCamelCase(text)) return false;
  const rest = text.replace(FILLER, "-");
  if (rest.length === text.length) return true;
  return rest.replaceAll("-", "").length >= 12 && randomness(rest) >= threshold;
}

/** Short words and acronyms, as in `xmlSecAppPkcs12Load`, make as many odd pairs as chance does. */
function isCamelCase(text: string): boolean {
  if (text.length < 21 || text.length > 48) return false;
  const words = (text.match(/[A-Z][a-z]{2,}/g) ?? []).filter(
    (word) => /[aeiouy]/i.test(word) && randomness(word) === 0,
  );
  return words.length >= 3 && words.join("").length >= text.length * 0.45;
}

export function hasMixedCase(text: string): boolean {
  return /[a-z]/.test(text) && /[A-Z]/.test(text);
}
