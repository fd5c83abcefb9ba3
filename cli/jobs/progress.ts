import { createLogUpdate } from "log-update";
import { describeSpending } from "../../domain/runs/spending.js";
import type { Progress } from "../../runner/jobs/run.js";
import type { Log } from "../../runner/runner.js";
import { duration } from "../output/format.js";
import { jobTally } from "../output/jobs.js";
import { safeLine } from "../output/safe-text.js";
import { jobLog } from "./context.js";

export interface ProgressDisplay {
  log: Log;
  follow(look: () => Progress): void;
  end(): void;
}

const FRAME_MS = 250;
/** The heading, the queue, the check, the line that counts the rest, and room for the cursor. */
const OTHER_ROWS = 6;

/** Each event is a line on standard error. At a terminal, the job as it stands is kept below those. */
export function showProgress(stream = process.stderr): ProgressDisplay {
  if (!stream.isTTY || process.env.TERM === "dumb") return { log: jobLog, follow() {}, end() {} };
  let timer: NodeJS.Timeout | undefined;
  // A terminal that was never given a size has 0 of both, in which nothing would be drawn.
  stream.rows ||= 24;
  stream.columns ||= 80;
  const draw = createLogUpdate(stream, { showCursor: true });
  return {
    log: {
      ...jobLog,
      note(line, quotation) {
        draw.clear();
        jobLog.note(line, quotation);
      },
    },
    follow(look) {
      timer = setInterval(() => draw(formatProgress(look(), stream.rows, stream.columns)), FRAME_MS).unref();
    },
    end() {
      clearInterval(timer);
      draw.clear();
    },
  };
}

export function formatProgress({ board, workers, checking }: Progress, rows: number, columns: number): string {
  if (!board) return "";
  const { job, queue } = board;
  const lines = workers
    .toSorted((a, b) => Number(!a.claim) - Number(!b.claim))
    .map(({ number, claim }) => {
      const doing =
        claim && `${claim.activity} ${duration(performance.now() - claim.since)}: ${claim.assignment.task.title}`;
      return `  Worker ${number}  ${doing ?? "idle"}`;
    });
  const shown = lines.slice(0, Math.max(1, rows - OTHER_ROWS));
  return [
    `${job.branch} is ${job.state}: ${jobTally(job)}; ${describeSpending(job)}`,
    ...shown,
    lines.length > shown.length && `  … and ${lines.length - shown.length} more`,
    `  Queue: ${
      queue
        .map(({ title }) => title)
        .slice(0, 20)
        .join("; ") || "empty"
    }`,
    checking && `  Checking: ${checking}`,
  ]
    .flatMap((line) => (line ? [...safeLine(line)].slice(0, columns - 1).join("") : []))
    .join("\n");
}
