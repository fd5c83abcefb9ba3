const KIB = 1024;

export const RUN_LOG = {
  /** The server keeps this much of a log's start, and as much of its end. */
  keptBytes: 512 * KIB,
  /** In one request. */
  pieceLength: 128 * KIB,
  /** How much of the text on either side of a piece is read to recognise a credential in it. */
  contextLength: 8 * KIB,
} as const;

/** A runner is heard from this often, even if its run prints nothing. */
export const RUN_PULSE_SECONDS = 10;
/** A run is lost once its claim is over and its runner has been silent this long. */
export const RUN_SILENCE_SECONDS = 25;
