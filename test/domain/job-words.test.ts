import fc from "fast-check";
import { expect, test } from "vitest";
import { branchFor, goalOf } from "../../domain/jobs/naming.js";
import { verdictIn } from "../../domain/jobs/verdicts.js";
import { githubToken } from "../support/secrets.js";

test.each([
  ["  Move Ada's invoices: v2!\nand more", "move-adas-invoices-v2"],
  ["請求書を移行する", "請求書を移行する"],
  ["Cafe\u0301 चालान", "café-चालान"],
  ["🎉 ...", "job"],
  ["Move every single service to the new client library today", "move-every-single-service-to-the-new-client"],
])("the goal %j names the branch %s", (goal, name) => {
  expect(branchFor(goal)).toBe(`constellation/${name}`);
});

test("any goal gives a name that git and a disk take, with no credential in it", () => {
  const isFit = (name: string) =>
    /^constellation\/[^\0- ~^:?*[\\./@\x7f]+$/.test(name) && Buffer.byteLength(name) < 240;
  const goals = fc.string({ unit: "binary", size: "large" });
  fc.assert(
    fc.property(goals, (goal) => isFit(branchFor(goal))),
    { seed: 1 },
  );
  expect(branchFor(`Rotate ${githubToken()}`)).not.toContain(githubToken().slice(4, 12).toLowerCase());
});

test("a plan alone gives a goal", () => {
  const tasks = [{ text: "Add the client\nNow" }, { text: "Use it" }];
  expect(goalOf({ tasks })).toBe("Add the client, and 1 more task");
  expect(goalOf({ tasks, preamble: "# Billing\n\nKeep the rounding." })).toBe("Billing");
});

test.each([
  ["Fine.\r\nACCEPT\r\n\r\n", "accept"],
  ["No tests.\n**REJECT**", "reject"],
  ["ACCEPT\nREJECT", "reject"],
  ["ACCEPT\nOn second thought, no.", undefined],
  ["I cannot ACCEPT", undefined],
  ["ACCEPT?", undefined],
  ["", undefined],
])("the review %j has the verdict %s", (output, verdict) => {
  expect(verdictIn(output)).toBe(verdict);
});
