import type { LiveOptions } from "../../client/live.js";
import { advise } from "./print.js";

/** Says once that the server went away, and once that it is back. */
export function connectionNotes(options: { json?: boolean }): LiveOptions {
  let away = false;
  return {
    onDisconnect: (error) => {
      if (!away) advise(options, `${error?.message ?? "The connection ended."} Trying again; nothing is lost.`);
      away = true;
    },
    onConnect: () => {
      if (away) advise(options, "Connected again.");
      away = false;
    },
  };
}
