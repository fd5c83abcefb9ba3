import { fileURLToPath } from "node:url";

/** Where tests install Postgres or Temporal on a machine that lacks them. */
export const PROGRAMS_DIR = fileURLToPath(new URL("../../node_modules/.cache/constellation", import.meta.url));
