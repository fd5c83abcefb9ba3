import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, onTestFinished, test } from "vitest";
import { ERRORS } from "../domain/errors.js";
import { claude } from "./runs/support.js";
import { GH } from "./support/gh.js";
import { checkoutOf, folderOf, git } from "./support/git.js";
import { programSettings } from "./support/up.js";

const MANUAL = readdirSync("docs")
  .filter((file) => file.endsWith(".md"))
  .map((file) => `docs/${file}`);
const read = (page: string) => readFileSync(page, "utf8");
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesOf = (page: string, type: string) => flatten(fromMarkdown(read(page))).filter((node) => node.type === type);
const blocksOf = (page: string, language: string) =>
  nodesOf(page, "code")
    .filter(({ lang }) => lang === language)
    .map(({ value }) => value);

const STAND_INS = {
  gh: GH,
  npm: '#!/bin/sh\n[ -e package.json ] && { [ "$*" = ci ] || [ "$*" = test ]; }',
  claude: `#!/bin/sh
[ "$1" = auth ] && exit
cat > /dev/null
[ "$CONSTELLATION_ROLE" = plan ] || echo moved > "$(mktemp ./moved.XXXXXX)"
echo '${JSON.stringify(claude.ends("1. Move billing", 0.25))}'`,
  // Runs the command that follows the image, in the folder that is mounted.
  docker: `#!/bin/sh
[ "$1" = run ] || exit 125
shift
while :; do
  case $1 in -v) cd "\${2%:/src}" || exit 125; shift 2;; --user|-e|-w|--network) shift 2;; --rm|--init|-i) shift;; -*) exit 125;; *) break;; esac
done
shift; exec "$@"`,
};

function project() {
  const checkout = checkoutOf({
    "package.json": "{}",
    "plan.md": blocksOf("docs/overnight.md", "markdown")[0],
  });
  const origin = folderOf();
  git(origin, "init", "--bare");
  git(checkout, "remote", "add", "origin", origin);
  return checkout;
}

/** Starts the server with `command` as a new user, and gives a way to type commands as them, on a terminal. */
async function newUser(command: string) {
  const user = folderOf({ ".gitconfig": "[user]\nname = Ada\nemail = ada@example.com\n" });
  const bin = folderOf(STAND_INS);
  for (const name of Object.keys(STAND_INS)) chmodSync(join(bin, name), 0o755);
  const env = {
    ...programSettings(),
    HOME: user,
    NOTES: user,
    CONSTELLATION_PORT: "0",
    PATH: [join(user, ".constellation", "bin"), process.env.PATH].join(delimiter),
  };

  const server = spawn("sh", ["-c", `exec ${command}`], { env: { ...env, npm_config_update_notifier: "false" } });
  const exited = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed.includes("Next") || server.exitCode !== null, { timeout: 120_000 }).toBe(true);
  expect(printed).toContain("\n  constellation demo\n");

  const onTerminal = (line) =>
    process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", line] : ["-qec", line, "/dev/null"];
  return (cwd: string, lines: string) =>
    promisify(execFile)("script", onTerminal(`set -e\n${lines}`), {
      env: { ...env, PATH: bin + delimiter + env.PATH },
      cwd,
    }).then(
      ({ stdout }) => stdout,
      (error) => expect.fail(`${lines}\n${error.stdout}`),
    );
}

test("the commands of the README and of the page on jobs work as written", async () => {
  const [install, ...tour] = blocksOf("README.md", "sh");
  const [start, runTests] = install.split("\n");
  expect(runTests).toMatch(/^npm test /);
  const type = await newUser(start);
  const subjects = (checkout) => git(checkout, "log", "--branches", "--reverse", "--format=%s").split("\n").slice(1);

  async function followReadme(checkout: string) {
    expect(await type(checkout, tour.join("\n"))).toMatch(/\| What is everyone working on\?/);
    expect(subjects(checkout)).toEqual(["Move billing"]);
  }

  async function followJobs(checkout: string) {
    const [evening, morning, inContainers, addMachine, ownCommand, ...untested] = blocksOf("docs/overnight.md", "sh");
    expect(untested).toEqual([]);
    const forJob = (lines: string, id: string) => lines.replaceAll("k7m2xq4d9atw", id);
    const [, id] = (await type(checkout, evening)).match(/Job (\w+) is done/);
    expect(await type(checkout, forJob(morning, id))).toMatch(/Move billing.*github\.test\/ada\/app\/pull/s);

    // The plan's last task waits for an approval, and `--once` hands the job over at that point.
    const waiting = await type(checkout, `${inContainers} --once || [ $? = 5 ]`);
    await type(checkout, (await type(checkout, "constellation digest")).match(/constellation approve \w+/)[0]);
    await type(checkout, forJob(addMachine, waiting.match(/constellation job work (\w+)/)[1]));
    await type(checkout, ownCommand);
    expect(subjects(checkout).sort()).toEqual([
      "Add the new client",
      "Delete the old client",
      "Move billing",
      "Move the invoices",
      "Say hello",
    ]);
  }

  await followReadme(project());
  await followJobs(project());
}, 300_000);

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page: string) =>
  nodesOf(page, "heading").map((heading) =>
    flatten(heading)
      .map(({ value = "" }) => value.toLowerCase())
      .join("")
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page: string) =>
  [...nodesOf(page, "link"), ...nodesOf(page, "image")]
    .filter(({ url }) => !/^https?:/.test(url))
    .map(({ url }) => (url.startsWith("#") ? page + url : join(dirname(page), url)));

function leadsNowhere(link: string) {
  const [file, anchor] = link.split("#");
  return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
}

test("every link in the manual leads to a file or a heading, and the README leads to every page", () => {
  const links = new Set(["README.md", "CHANGELOG.md", ...MANUAL].flatMap(linksOf));
  expect([...links].filter(leadsNowhere)).toEqual([]);
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(MANUAL));
  expect(["docs/gone.md", "README.md#gone"].every(leadsNowhere)).toBe(true);
});

test("the pages that the source names exist, and so do the files that the manual names", () => {
  // Tests have made-up paths in their data, so of those only the comments count.
  const search = ["grep", "--no-index", "--exclude-standard", "-hI", "-E"];
  const lines = [
    git(".", ...search, "docs/[a-z-]+\\.md", "--", ":!*.md", ":!test"),
    git(".", ...search, "^ *(//|/?\\*).*docs/[a-z-]+\\.md", "--", "test"),
  ];
  const pages = lines.join("\n").match(/docs\/[a-z-]+\.md(#[\w-]+)?/g);
  expect(pages.filter(leadsNowhere)).toEqual([]);

  const files = MANUAL.flatMap((page) => nodesOf(page, "inlineCode"))
    .map(({ value }) => value)
    .filter((value) => /^[a-z]+\/[\w/.-]+\.ts$/.test(value));
  expect(files.filter(leadsNowhere)).toEqual([]);
});

test("every error code is documented with its status", () => {
  const documented = [...read("docs/rest.md").matchAll(/^\| ([45]\d\d) \| (.*?) \|/gm)].flatMap(([, status, codes]) =>
    codes.match(/\w+/g).map((code) => [code, Number(status)]),
  );
  expect(Object.fromEntries(documented)).toEqual(
    Object.fromEntries(Object.entries(ERRORS).map(([code, { status }]) => [code, status])),
  );
});
