import fc from "fast-check";
import { expect, test } from "vitest";
import { PLAN_FORMAT, parsePlan } from "../../domain/plans/index.js";
import { Plan } from "../../domain/schemas/plans.js";

const PLAN = `1. Add the client
2. Move the invoices
   Keep the rounding.
   - after: 1
   - paths: src/invoices/**, **/*.config.js
3. Delete the old client
   - after: 1, 2
   - approval: yes
`;
const TASKS = [
  { text: "Add the client" },
  { text: "Move the invoices\nKeep the rounding.", after: [0], paths: ["src/invoices/**", "**/*.config.js"] },
  { text: "Delete the old client", after: [0, 1], needsApproval: true },
];
const GLOBS = "src/invoices/**, **/*.config.js";
const fenced = (text, language = "markdown") => `\`\`\`${language}\n${text}\`\`\`\n`;
const numbered = (count) => Array.from({ length: count }, (_, index) => `${index + 1}. Task\n`).join("");

test.each([
  ["as documented", PLAN],
  ["with a BOM and CRLF", `\ufeff${PLAN.replaceAll("\n", "\r\n")}`],
  ["with tabs", PLAN.replaceAll("   ", "\t")],
  ["with two spaces", PLAN.replaceAll("   ", "  ")],
  ["with no indent", PLAN.replaceAll("   ", "")],
  ["indented as a whole", PLAN.replace(/^/gm, "      ")],
  ["with empty lines", PLAN.replace(/\n(?=\d| {3}-)/g, "\n\n")],
  ["with keys that are not bullets", PLAN.replaceAll("- ", "")],
  ["with bold keys", PLAN.replace(/- (\w+):/g, "- **$1:**")],
  ["with bold keys before the colon", PLAN.replace(/- (\w+):/g, "- **$1**:")],
  ["with settings in backticks", PLAN.replace(/- (.*)/g, "- `$1`")],
  ["with bold titles", PLAN.replace(/^(\d\.) (.*)/gm, "$1 **$2**")],
  ["with words between positions", PLAN.replace("after: 1, 2", "After: #1 and 2.")],
  ["with a range", PLAN.replace("1, 2", "tasks 1–2")],
  ["with a remark", PLAN.replace("after: 1\n", "Depends on: 1 (the client)\n")],
  ["with full-width marks", PLAN.replace("after: 1, 2", "after：１、２")],
  ["with no colon", PLAN.replace("after: 1\n", "after 1\n")],
  ["with globs in backticks", PLAN.replace(GLOBS, "`src/invoices/**` and `**/*.config.js`")],
  ["with globs between spaces", PLAN.replace(GLOBS, "src/invoices/** **/*.config.js")],
  ["with globs as an array", PLAN.replace(GLOBS, '["src/invoices/**", "**/*.config.js"]')],
  ["with escaped globs", PLAN.replace(GLOBS, GLOBS.replaceAll("*", "\\*"))],
  ["with globs as a list", PLAN.replace(GLOBS, "\n     - src/invoices/**\n     - **/*.config.js")],
  ["with settings that say nothing", PLAN.replace("client\n", "client\n   - after: none\n   - approval: No\n")],
  ["as boxes", PLAN.replace(/^\d\./gm, "- [ ]")],
  ["with every item numbered 1", PLAN.replace(/^\d\./gm, "1)")],
  ["under headings", `# Plan\n\n## First\n${PLAN.replace("3.", "\n## Last\n3.")}`],
  ["under labels", `**First**\n${PLAN.replace("3.", "\nLast of all:\n\n3.")}`],
  ["as sections", PLAN.replace(/^\d\./gm, "##").replaceAll("   ", "")],
  ["as numbered sections", `# Plan\n${PLAN.replace(/^(\d)\./gm, "### Task $1:").replaceAll("   ", "")}`],
  ["with front matter and a comment", `---\ntags:\n- a\n---\n<!--\n1. Not this\n-->\n${PLAN}`],
  ["with chatter", `Sure! Here is the plan:\n\n${PLAN}\nLet me know if you want changes.\n`],
  ["in a fence", `## Plan\nHere it is:\n${fenced(PLAN)}\nNotes:\n- Tasks 1 and 2 are small.\n`],
  ["in a bare fence", fenced(PLAN, "")],
  ["after an example", `Word the changelog like this:\n${fenced("- Added a thing\n")}\n${PLAN}`],
])("a plan %s gives the same tasks", (_, plan) => {
  expect(parsePlan(plan).tasks).toEqual(TASKS);
});

test("the example that planners are shown is a plan", () => {
  expect(parsePlan(PLAN_FORMAT.split("For example:")[1])).toMatchObject({
    preamble: "Use the new client everywhere, and keep each service's behaviour.",
    tasks: [{}, { after: [0] }, { after: "all", needsApproval: true }],
  });
});

test("no text is lost: it is a task's, or every run's", () => {
  expect(parsePlan("Use tabs.\n\n1. A\n\nAbout A.\n\n2. B\n  - a detail\n\n## Mind\nNo new packages.\n")).toEqual({
    preamble: "Use tabs.\n\n## Mind\n\nNo new packages.",
    tasks: [{ text: "A\n\nAbout A." }, { text: "B\n- a detail" }],
  });
});

test("a ticked task keeps its position, and waiting for it is over", () => {
  expect(parsePlan("- [x] A\n- [ ] B\n  - after: 1, 4\n- ~~C~~\n- D\n  - after: 3\n").tasks).toEqual([
    { text: "B", after: [1] },
    { text: "D" },
  ]);
});

test("code, comparisons and other keys stay in a task's text, also in a fenced plan", () => {
  const text = "A\nBefore: `old()`\nAfter: `new()`\n```yaml\npaths: /v1\n```\n- later: tidy up\n- priority: 1";
  const plan = `1. ${text.replaceAll("\n", "\n   ")}\n2. B\n`;
  for (const written of [plan, fenced(plan)]) expect(parsePlan(written).tasks).toEqual([{ text }, { text: "B" }]);
});

test("sections with settings are the tasks, and their bullets describe them", () => {
  expect(parsePlan("## A\n- one\n- two\n\n## B\n- three\n- after: 1\n").tasks).toEqual([
    { text: "A\n- one\n- two" },
    { text: "B\n- three", after: [0] },
  ]);
});

test("tasks that differ only in their heading are told apart", () => {
  const { tasks } = parsePlan("## Billing\n1. Move it\n## Search\n1. Move it\n2. Test it\n");
  expect(tasks.map(({ text }) => text)).toEqual(["Billing: Move it", "Search: Move it", "Test it"]);
});

test.each([
  ["src/{a,b}/*.ts, app/[id]/page.tsx", ["src/{a,b}/*.ts", "app/[id]/page.tsx"]],
  ["docs/Getting started.md; My Files/a.ts", ["docs/Getting started.md", "My Files/a.ts"]],
  ["a.ts, b.ts (new), and pkg/__init__.py.", ["a.ts", "b.ts", "pkg/__init__.py"]],
  ["src\\billing\\**，文档/*.md", ["src\\billing\\**", "文档/*.md"]],
  ["**", ["**"]],
])("the paths %s", (written, paths) => {
  expect(parsePlan(`- A\n  - paths: ${written}`).tasks[0].paths).toEqual(paths);
});

test.each([
  ["", 1, "no task"],
  ["I could not make a plan.", 1, "no task"],
  ["\n- [x] A", 2, "every task is ticked"],
  ["1. A\n2.\n3. C", 2, "no title"],
  ["1. A\n   - after: 2\n2. B\n   - after: 1", 2, "cycle: 1 after 2 after 1"],
  ["1. A\n   - after: 2\n2. B\n   - after: all", 2, "cycle"],
  ["1. A\n   - after: 1", 2, "itself"],
  ["1. A\n2. B\n   - after: 7", 3, "no task 7"],
  ["1. A\n2. B\n   - after: 0", 3, "no task 0"],
  ["1. A\n2. B\n   - after: the client", 3, "takes positions"],
  ["1. A\n2. B\n   - afetr: 1", 3, 'Did you mean "after"'],
  ["1. A\n   - pahts: src/**", 2, 'Did you mean "paths"'],
  ["1. A\n   - aproval: yes", 2, 'Did you mean "approval"'],
  ["1. A\n   - approval: maybe", 2, '"yes" or "no"'],
  ["1. A\n2. B (after 1)", 2, "line of its own"],
  ["1. A\n2. B\n   - paths: a/**, after: 1", 3, "line of its own"],
  ["approval: yes\n\n1. A", 1, "belongs to no task"],
  ["## X\n1. A\n2. B\n## Y\n1. C\n2. D\n   - after: 1", 7, "on line 5, is numbered 1"],
  ["1. A\n3. B\n4. C\n   - after: 2", 4, "on line 2, is numbered 3"],
  ["1. A\n2.B", 2, "list item"],
  ["1. A\n\nThen\n2. B", 4, "empty line before it"],
  ["1. A\n\n```js\nx\n2. B", 3, "never closes"],
  ["```markdown\n1. A\n2. B", 1, "never closes"],
  ["1. A\n2. B\n\nNotes:\n- A is small", 5, "beside numbered tasks"],
  [`${fenced("1. A\n")}\nNotes:\n- A is small`, 1, "or start on line 6"],
  [`${fenced("1. A\n")}Or:\n${fenced("1. B\n")}`, 5, "Keep one"],
  ["1\0.\0 \0A\0", 1, "UTF-8"],
  [`1. A\n   - paths: ${"a".repeat(300)}`, 2, "the path"],
  ['[{"title": "A"},\n{"body": "B"}]', 2, "issue 2 needs a title"],
  ['[{"title": "A"},\n{"title": "B', 2, "not valid JSON"],
  [`${"- ".repeat(60)}A`, 1, "nested too deeply"],
  ["[]", 1, "no task"],
])("%j is refused at line %i", (plan, line, cause) => {
  expect(() => parsePlan(plan)).toThrow(`Line ${line} of the plan`);
  expect(() => parsePlan(plan)).toThrow(cause);
});

test("the limits, which do not hold for `after: all`", () => {
  expect(parsePlan(`${numbered(1000)}      - after: all`).tasks.at(-1)).toEqual({ text: "Task", after: "all" });
  expect(() => parsePlan(numbered(1001))).toThrow(/Line 1001 .* at most 1000 tasks/);
  expect(() => parsePlan(`${numbered(52)}    - after: 1-51`)).toThrow(/Line 53 .* at most 50 others/);
  const paths = Array.from({ length: 51 }, (_, index) => `f${index}.ts`);
  expect(() => parsePlan(`- A\n  - paths: ${paths}`)).toThrow(/Line 2 .* at most 50 paths/);
  expect(() => parsePlan(`- A\n- ${"é".repeat(33_000)}`)).toThrow(/Line 2 .* 64 KiB/);
});

test("each GitHub issue is a task, and nothing in it is a setting", () => {
  const issues = [
    { title: "Fix it", body: "- after: 2\r\n- [x] tried", url: "https://github.test/o/r/issues/7" },
    { title: "請求書", body: "", url: "https://github.test/o/r/issues/8" },
  ];
  expect(parsePlan(JSON.stringify(issues)).tasks).toEqual([
    { text: "Fix it\n\n- after: 2\n- [x] tried\n\nhttps://github.test/o/r/issues/7" },
    { text: "請求書\n\nhttps://github.test/o/r/issues/8" },
  ]);
});

test("tasks that are written out in any style are read back", () => {
  const task = fc.record({
    title: fc.constantFrom("Add it", "請求書を移す", "נקה את הקוד", "Rename **/*.js to **/*.ts", "Fix `__init__`"),
    detail: fc.constantFrom("", "Keep it small.", "- a bullet"),
    done: fc.boolean(),
    picks: fc.uniqueArray(fc.nat(14), { maxLength: 3 }),
    paths: fc.subarray(["**/a_b_c.ts", "src/**", "lib/{a,b}/**/*"]),
    approval: fc.boolean(),
  });
  const style = fc.record({
    marker: fc.constantFrom("N.", "N)", "-", "*"),
    indent: fc.constantFrom("  ", "   ", "    ", "\t"),
    key: fc.constantFrom("- K:", "* **K:**", "K :", "- _K_:"),
    gap: fc.constantFrom("\n", "\n\n"),
    end: fc.constantFrom("\n", "\r\n"),
    fence: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(task, { minLength: 1, maxLength: 15, size: "max" }), style, (tasks, s) => {
      const open = tasks.filter(({ done }) => !done);
      fc.pre(open.length > 0);
      const afterOf = (one) => one.picks.filter((pick) => pick < tasks.indexOf(one)).sort((a, b) => a - b);
      const setting = (key, value) => value && `${s.key.replace("K", key)} ${value}`;
      const items = tasks.map((one, index) =>
        [
          `${s.marker.replace("N", `${index + 1}`)} ${one.done ? "[x] " : ""}${one.title}`,
          one.detail,
          setting(
            "After",
            afterOf(one)
              .map((pick) => pick + 1)
              .join(", "),
          ),
          setting("paths", one.paths.join(", ")),
          setting("approval", one.approval ? "yes" : ""),
        ]
          .filter(Boolean)
          .join(`\n${s.indent}`),
      );
      const plan = `${items.join(s.gap)}\n`;
      const read = parsePlan((s.fence ? fenced(plan) : plan).replaceAll("\n", s.end));
      expect(read.tasks.map((one) => ({ after: [], paths: [], needsApproval: false, ...one }))).toEqual(
        open.map((one) => ({
          text: `${one.title}\n${one.detail}`.trim(),
          after: afterOf(one).flatMap((pick) => (tasks[pick].done ? [] : open.indexOf(tasks[pick]))),
          paths: one.paths,
          needsApproval: one.approval,
        })),
      );
    }),
    { seed: 20, numRuns: 200 },
  );
});

test("any text gives a plan that the server takes, or names one of its lines", () => {
  const piece = fc.constantFrom(
    ..."1. |2. |- |  |\t|\n|\n|\n\n|## |```|markdown|after: |paths: |approval: |all|1|2-3|[x] |**|>|<!--|A|[{".split(
      "|",
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      const text = pieces.join("");
      let plan;
      try {
        plan = parsePlan(text);
      } catch (error) {
        expect(Number(/^Line (\d+) of the plan/.exec(error.message)?.[1])).toBeLessThanOrEqual(text.split("\n").length);
        return;
      }
      expect(Plan.parse(plan)).toEqual(plan);
    }),
    { seed: 20, numRuns: 1000 },
  );
});
