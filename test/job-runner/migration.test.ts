import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { agent, planOf, project } from "./support.js";

const server = useServer({ worker: false });

const SERVICES = ["lazy", "keen", "careless", "stuck", "loud", "moody", "left", "right", "renamer", "caller"];
const CHECK = `! grep -l 'BROKEN\\|HALF\\|^<<<<<<<' services/* registry
for name in $(sed -n 's/^calls //p' services/*); do grep -qx "$name" library || { echo "no function $name"; exit 1; }; done
! grep -q 'BROKEN\\|HALF\\|^<<<<<<<' services/* registry\n`;

const move = (name: string) => `echo new > services/${name}`;
const register = (name: string, other: string) =>
  `await ${other}.1; ${move(name)}; if grep -q '^<<<<<<<' registry; then echo left right; else echo ${name}; fi > next; mv next registry`;

const AGENTS = agent({
  lazy: move("lazy"),
  keen: `${move("keen")}; git commit -qam one; echo more > extra; git add extra; git commit -qm two`,
  careless: `if grep -q BROKEN services/careless; then ${move("careless")}; else echo BROKEN > services/careless; fi`,
  stuck: `if [ $RUN = 1 ]; then echo HALF > services/stuck; echo HALF > junk; sleep 600; fi; ${move("stuck")}`,
  loud: `yes 'a line of chatter' | head -c 5000000; ${move("loud")}`,
  moody: `[ $RUN -gt 2 ] || exit 1; ${move("moody")}`,
  left: register("left", "right"),
  right: register("right", "left"),
  // Each passes alone. Whichever comes second is told why it fails with the other.
  renamer: `await caller.1; ${move("renamer")}; if grep -q 'no function' "$INPUT"; then printf 'send\\npost\\n'; else echo post; fi > library`,
  caller: `await renamer.1; printf 'new\\ncalls %s\\n' $(head -1 library) > services/caller`,
  "Delete the old client": "! grep -x old services/* && rm old-client",
});

it("ends a migration by misbehaving agents as one green branch, and leaves the person's checkout as it was", async () => {
  const services = Object.fromEntries(SERVICES.map((name) => [`services/${name}`, "old\n"]));
  const files = { ...services, "check.sh": CHECK, registry: "none\n", library: "send\n", "old-client": "old\n" };
  const { checkout, cli, owner, tasks, subjects, file, expectTidy } = await project(server, files);
  put(checkout, { library: "stashed\n" });
  git(checkout, "stash");
  git(put(checkout, { registry: "staged\n" }), "add", "registry");
  put(checkout, { "services/lazy": "BROKEN by the person\n", "notes.txt": "mine\n" });
  const look = () => [
    readFileSync(join(checkout, ".git/index")).toString("hex"),
    readFileSync(join(checkout, ".git/config"), "utf8"),
    ...["HEAD", "refs/stash"].map((name) => git(checkout, "rev-parse", "--symbolic-full-name", name, name)),
    ...["services/lazy", "notes.txt", "registry"].map((path) => readFileSync(join(checkout, path), "utf8")),
    git(checkout, "rev-parse", "HEAD", "refs/stash"),
  ];
  const before = look();

  const plan = `${planOf(...SERVICES, "Delete the old client")}    - after: all\n`;
  const options = ["--check", "sh check.sh", "--workers", "4", "--timeout", "10", "--plan", "-", "--once", "--json"];
  const { code, stdout, stderr } = await cli(["start", "Move every service", "--exec", AGENTS, ...options], {
    input: plan,
  });

  expect(code, stderr).toBe(0);
  const job = JSON.parse(stdout);
  expect(job).toMatchObject({ state: "done", branch: "constellation/move-every-service", tasks: { done: 11 } });
  expect(stderr).toContain("Uncommitted changes stay out");
  expect(stderr).toContain("with your rights");
  expect(stderr.length).toBeLessThan(50_000);
  expect(look()).toEqual(before);

  expect(git(checkout, "rev-parse", job.branch)).toBe((await owner.job(job.id)).head);
  expect(subjects(job).toSorted()).toEqual([...SERVICES, "Delete the old client"].toSorted());
  for (const { commit, title } of await tasks(job))
    expect(git(checkout, "log", "-1", "--format=%s by %an", commit)).toBe(`${title} by Ada`);
  for (const name of SERVICES) expect(file(job, `services/${name}`)).toMatch(/^new/);
  expect(file(job, "registry")).toBe("left right");
  expect(file(job, "library").split("\n")).toContain(file(job, "services/caller").split("calls ")[1]);
  expect(git(checkout, "ls-tree", "--name-only", job.branch)).toBe("check.sh\nextra\nlibrary\nregistry\nservices");
  expect(git(checkout, "for-each-ref", "refs/constellation")).toBe("");
  expectTidy(job);
});
