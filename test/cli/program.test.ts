import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../cli/program.js";
import manifest from "../../package.json" with { type: "json" };
import { Machine } from "../support/cli.js";

const helpOf = (command: Command): string => {
  let text = "";
  command.configureOutput({ writeOut: (part) => (text += part) }).outputHelp();
  return text;
};

test("every command is built when it is the first argument, and has examples", () => {
  const everything = createProgram("--help").commands;
  expect(everything.length).toBeGreaterThan(20);
  for (const command of everything) {
    const built = createProgram(command.name()).commands.map((other) => other.name());
    expect(built).toContain(command.name());
    expect(helpOf(command), command.name()).toContain(`constellation ${command.name()}`);
    expect(helpOf(command), command.name()).toContain("Examples:");
  }
});

test("--version needs no sign-in", async () => {
  expect(await new Machine().ok(["--version"])).toBe(`${manifest.version}\n`);
});

test.each([[["sned"]], [["send"]], [["inbox", "--wait", "soon"]], [["invite", "lst"]], [["ack", "k7m2"]]])(
  "%j is a usage error",
  async (args) => {
    const { code, stdout, stderr } = await new Machine().run([...args, "--json"]);
    expect([code, stdout, JSON.parse(stderr).code]).toEqual([2, "", "usage"]);
  },
);
