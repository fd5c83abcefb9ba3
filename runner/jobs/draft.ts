import type { Concern } from "../../domain/ask-first/index.js";
import type { ChangedFile } from "../../git/jobs/index.js";

/** A task's work, as one commit on the head that its run started from. */
export interface Made {
  commit: string;
  files: ChangedFile[];
}

/** Work that its run has finished. */
export interface Draft extends Made {
  text: string;
  concerns: Concern[];
  needsReview: boolean;
}
