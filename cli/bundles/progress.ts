import { note } from "../output/print.js";
import { size } from "./format.js";

const LARGE_BYTES = 2 * 2 ** 20;

/** Runs a transfer, and shows on standard error how far a large one is: in place on a terminal, else by quarters. */
export async function withProgress<Result>(
  options: { json?: boolean },
  doing: string,
  transfer: (onProgress: (doneBytes: number, totalBytes?: number) => void) => Promise<Result>,
): Promise<Result> {
  const inPlace = process.stderr.isTTY;
  const step = inPlace ? 1 : 25;
  let shown: number | undefined;
  let ended = false;
  try {
    return await transfer((done, total = 0) => {
      if (options.json || ended || total < LARGE_BYTES) return;
      const percent = Math.floor((100 * done) / total / step) * step;
      if (percent === shown) return;
      shown = percent;
      const line = `${doing} ${size(total)}: ${percent}%`;
      if (inPlace) process.stderr.write(`\r${line}\x1b[K`);
      else note(line);
    });
  } finally {
    ended = true;
    if (inPlace && shown !== undefined) process.stderr.write("\r\x1b[K");
  }
}
