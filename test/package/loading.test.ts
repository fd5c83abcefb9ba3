import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import quickBundles from "../../bin/quick/commands.json" with { type: "json" };
import { createProgram } from "../../cli/program.js";
import { CLI, Machine } from "../support/cli.js";
import { useServer } from "../support/server.js";
import { CHECKOUT, run } from "./support.js";

const server = useServer({ worker: false });

// V8's coverage report names every script that a process compiled, Node's own included.
async function scriptsLoadedBy(args: string[], token: string) {
  const machine = new Machine({ CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token });
  const coverage = join(machine.folder, "coverage");
  writeFileSync(join(machine.folder, "notes.txt"), "Notes\n");
  await machine.ok(args, { env: { NODE_V8_COVERAGE: coverage }, input: "" });
  return readdirSync(coverage).flatMap((file) =>
    JSON.parse(readFileSync(join(coverage, file), "utf8")).result.map(({ url }) => url as string),
  );
}

test.each([
  ["inbox", true],
  ["send general Hello", true],
  ["history general", true],
  ["hook session-start", true],
  ["--json whoami", true],
  ["task list", true],
  ["bundle share general --title Notes --file notes.txt", true],
  ["--help", false],
])("%s loads neither Temporal, zod, fetch nor the server", async (command, isQuick) => {
  const { token } = await (await server.team()).asAgent("reader");
  const scripts = await scriptsLoadedBy(command.split(" "), token);
  expect(scripts.filter((url) => /undici|node_modules\/(@temporalio|zod|fastify|pg|drizzle-orm)\//.test(url))).toEqual(
    [],
  );

  const ours = scripts.filter((url) => url.startsWith(pathToFileURL(join(CHECKOUT, "dist")).href));
  // A quick bundle comes compiled, and so goes unreported. What it requires does not.
  expect(ours.filter((url) => !url.includes("/dist/app/"))).toEqual([pathToFileURL(CLI).href]);
  expect(ours.length > 1).toBe(!isQuick);
  // esbuild heads each module with its path.
  const code = ours.map((url) => readFileSync(new URL(url), "utf8")).join("\n");
  const serverModules = code.match(/^\/\/ (api|store|stack|worker|activities|server)\/.*/gm) ?? [];
  expect(serverModules).toEqual(isQuick ? [] : ["// server/commands.ts"]);
});

test.for(Object.entries(quickBundles))(
  "the quick bundle %s holds its commands as the whole program does",
  async ([, commands]) => {
    const machine = new Machine();
    for (const name of commands) {
      const help = await machine.ok([name, "--help"]);
      expect(help.split(/[ |]/)[2]).toBe(name);
      expect(help).toBe(await run(CHECKOUT, process.execPath, ["dist/app/constellation.js", name, "--help"]));
    }
  },
);

test("every command of the client's starts from a quick bundle", () => {
  const names = createProgram("").commands.map((command) => command.name());
  expect(Object.values(quickBundles).flat().sort()).toEqual(names.sort());
});

test("every quick bundle that is built has commands that lead to it", () => {
  const built = readdirSync(join(CHECKOUT, "dist/bin/quick")).filter((file) => file.endsWith(".js"));
  const listed = Object.entries(quickBundles).flatMap(([name, commands]) => (commands.length > 0 ? `${name}.js` : []));
  expect(built.sort()).toEqual(listed.sort());
});

test("a quick command runs on a Node that turns its compiled code down", async () => {
  const help = await run(CHECKOUT, process.execPath, ["--no-opt", "--no-lazy", CLI, "inbox", "--help"]);
  expect(help).toContain("Usage: constellation inbox");
});
