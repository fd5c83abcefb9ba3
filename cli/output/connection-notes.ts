import { noteConnection } from "../../client/connection-notes.js";
import type { LiveOptions } from "../../client/live.js";
import { advise } from "./print.js";

export function connectionNotes(options: { json?: boolean }): LiveOptions {
  return noteConnection((text) => advise(options, text));
}
