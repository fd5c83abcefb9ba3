import type { LiveOptions } from "./live.js";

/** Says once that the server went away, and once that it is back. */
export function noteConnection(say: (text: string) => void): LiveOptions {
  let away = false;
  return {
    onDisconnect: (error) => {
      if (!away) say(`${error?.message ?? "The connection ended."} Trying again; nothing is lost.`);
      away = true;
    },
    onConnect: () => {
      if (away) say("Connected again.");
      away = false;
    },
  };
}
