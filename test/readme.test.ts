import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ERRORS } from "../domain/errors.js";
import { checkoutOf, folderOf, git } from "./support/git.js";
import { programSettings } from "./support/up.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const read = (page: string) => readFileSync(page, "utf8");

test("the README's commands work as written", async () => {
  const [start, ...commands] = [...read("README.md").matchAll(/```sh\n(.*?)\n```/gs)].flatMap(([, block]) =>
    block.split("\n"),
  );
  const user = folderOf({ ".gitconfig": "[user]\nname = Ada\nemail = ada@example.com\n" });
  const checkout = checkoutOf({ "README.md": read("README.md") });
  const env = {
    ...programSettings(),
    HOME: user,
    CONSTELLATION_PORT: "0",
    PATH: [join(user, ".constellation", "bin"), process.env.PATH].join(delimiter),
  };

  const server = spawn("sh", ["-c", `exec ${start}`], { env: { ...env, npm_config_update_notifier: "false" } });
  const exited = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed.includes("Next") || server.exitCode !== null, { timeout: 120_000 }).toBe(true);
  expect(printed).toContain("\n  constellation demo\n");

  // On a terminal, as a person would type them.
  const onTerminal = (command) =>
    process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", command] : ["-qec", command, "/dev/null"];
  const outputs = [];
  for (const command of commands) {
    const { stdout } = await promisify(execFile)("script", onTerminal(command), { env, cwd: checkout }).catch((error) =>
      expect.fail(`${command}\n${error.stdout}`),
    );
    outputs.push(stdout);
  }
  expect(git(checkout, "log", "--branches", "--format=%s", "--", "hello.txt")).toBe("Say hello");
  expect(outputs.at(-1)).toContain("what are you working on?");
});

test("every link between pages leads somewhere, and the README leads to every page", () => {
  const targets = (page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
  expect(PAGES.flatMap(targets).filter((target) => !existsSync(target))).toEqual([]);
  expect(targets("README.md")).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("every error code is documented with its status", () => {
  const rows = [...read("docs/rest.md").matchAll(/^\| `(\w+)` +\| ([45]\d\d) /gm)].map(([, code, status]) => [
    code,
    Number(status),
  ]);
  expect(Object.fromEntries(rows)).toEqual(
    Object.fromEntries(Object.entries(ERRORS).map(([code, { status }]) => [code, status])),
  );
});
