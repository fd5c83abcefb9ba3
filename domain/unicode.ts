// The two half-width sound marks are letters, and decompose into marks.
const MARK = String.raw`[\p{M}\uff9e\uff9f]`;
const LONG_RUN = new RegExp(`${MARK}{30}(?=${MARK})`, "gu");
const GRAPHEME_JOINER = "\u034f";

/**
 * `String.normalize` in linear time. It sorts each run of combining marks at a cost of the run's length squared, so
 * runs are cut at 30, as in Unicode's stream-safe format. No language has a longer one.
 */
export function normalize(text: string, form: "NFC" | "NFKC" | "NFKD"): string {
  return text.replace(LONG_RUN, `$&${GRAPHEME_JOINER}`).normalize(form);
}
