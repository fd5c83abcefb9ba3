import { fileURLToPath } from "node:url";
import { SEARCH_ATTRIBUTES } from "../../domain/outbox.js";

/** Where tests install Postgres or Temporal on a machine that lacks them. */
export const PROGRAMS_DIR = fileURLToPath(new URL("../../node_modules/.cache/constellation", import.meta.url));

/** Options for a Postgres or a Temporal whose data goes when the tests end. */
export const disposableStack = (home: string) => ({
  home,
  programsDir: PROGRAMS_DIR,
  disposable: true,
  report: () => {},
  confirm: async () => false,
  searchAttributes: Object.values(SEARCH_ATTRIBUTES),
});
