import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { applyBundle } from "../../git/apply/index.js";
import { collectBundle } from "../../git/share/collect.js";
import { checkoutOf, cloneOf, type Files, git } from "../support/git.js";
import type { TestServer } from "../support/server.js";

export const TEXT = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join("");
export const read = (folder, path) => readFileSync(join(folder, path), "utf8");
export const head = (checkout) => git(checkout, "rev-parse", "HEAD");
/** Every file of a checkout, git's own included. */
export const snapshot = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((path) => [path, lstatSync(join(folder, path)).isFile() && read(folder, path)]);

/** Gives a function that makes two clones of one repository, and the calls that pass work between them. */
export const handOver =
  (server: TestServer) =>
  async (files: Files = { "a.txt": TEXT }) => {
    const agent = await (await server.team()).asAgent("sender");
    const origin = checkoutOf(files);
    const [sender, receiver] = [cloneOf(origin), cloneOf(origin)];
    const share = async (request = {}) => {
      const { bundle } = await collectBundle({ title: "Half done", cwd: sender, diff: true, ...request });
      return (await agent.shareBundle("general", bundle)).bundle;
    };
    const apply = (manifest, request = {}) => applyBundle(agent, manifest, { cwd: receiver, ...request });
    /** Expects a refusal that changes nothing, and returns its words. */
    const refusal = async (manifest, code, request = {}) => {
      const before = snapshot(receiver);
      const error = await apply(manifest, request).catch((error) => error);
      expect(error).toMatchObject({ code });
      expect(snapshot(receiver)).toEqual(before);
      return error.message;
    };
    const stored = async ({ id, files }) =>
      Buffer.concat(await Promise.all(files.map(({ path }) => agent.bundleFile(id, path)))) +
      JSON.stringify(await agent.bundle(id));
    const sharePatch = async (content) => {
      const bundle = {
        title: "t",
        files: [{ path: "uncommitted.patch", content }],
        git: { commit: head(origin), dirty: true },
      };
      return (await agent.shareBundle("general", bundle)).bundle;
    };
    return { agent, origin, sender, receiver, share, sharePatch, apply, refusal, stored };
  };
