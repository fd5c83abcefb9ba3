import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Scene } from "./scene.js";

const FOLDER = join(import.meta.dirname, "releases");
const DAY_MS = 24 * 60 * 60_000;

/** A notice is worded when it is read. These words have changed on purpose since a release. */
const reworded = (answers: string) => answers.replaceAll("failed after 3 attempts, and waits", "failed, and waits");

export const RELEASES = readdirSync(FOLDER);

export type Release = ReturnType<typeof openRelease>;

/**
 * What record.ts saved, as if that had been a moment ago and with its webhooks on `receiverUrl`, so that nothing in it
 * expires. No replacement changes a length, which a backup's framing relies on.
 */
export function openRelease(name: string, receiverUrl: string) {
  const read = (file: string) => readFileSync(join(FOLDER, name, file));
  const scene: Scene & { madeAt: string; url: string; receiverUrl: string } = JSON.parse(String(read("scene.json")));
  const [then, now] = [Date.parse(scene.madeAt), Date.now()];
  const seconds = Math.floor((now - then) / 1000);
  const days = Math.floor(now / DAY_MS) - Math.floor(then / DAY_MS);
  const later = (time: string, ms: number) => new Date(Date.parse(time) + ms).toISOString();
  const { port, pathname } = new URL(receiverUrl);
  const receiver = `http://127.0.0.1:${port.padStart(new URL(scene.receiverUrl).port.length, "0")}${pathname}`;

  const renew = (text: string) =>
    text
      .replaceAll(scene.receiverUrl, receiver)
      .replace(/(\d{4}-\d\d-\d\d)(?:([ T])(\d\d:\d\d:\d\d))?/g, (_, day, separator, time) =>
        time
          ? later(`${day}T${time}Z`, seconds * 1000)
              .slice(0, 19)
              .replace("T", separator)
          : later(day, days * DAY_MS).slice(0, 10),
      );

  return {
    ...scene,
    database: renew(String(read("database.sql"))),
    backup: gzipSync(Buffer.from(renew(gunzipSync(read("backup.gz")).toString("latin1")), "latin1")),
    credentials: String(read("credentials.json")),
    answers: JSON.parse(renew(reworded(String(read("answers.json"))))),
    workflows: JSON.parse(String(read("workflows.json"))),
  };
}
