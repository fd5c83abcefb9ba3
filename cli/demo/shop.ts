// The demo's project, its plan, and the script that stands in for a coding tool.

export const GOAL = "Count in cents";

const PLAN = `1. Move the books to cents, and note it in CHANGES.md
2. Move the maps to cents, and note it in CHANGES.md
3. Move the postage to cents
4. Run the test in CI
   - after: all
`;

/** Like a model, it learns of a conflict or a failed check only from its input. */
const AGENT = String.raw`const fs = require("node:fs");
const input = fs.readFileSync(0, "utf8");
const title = process.env.CONSTELLATION_TASK_TITLE;
const [, item] = /^Move the (\w+)/.exec(title) ?? [];
const file = "prices/" + item + ".json";

if (!item) {
  fs.mkdirSync(".github/workflows", { recursive: true });
  const steps = "[{ uses: actions/checkout@v4 }, { run: node test.cjs }]";
  fs.writeFileSync(".github/workflows/test.yml", "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: " + steps + "\n");
  console.log("Added a workflow that runs the test.");
} else if (input.includes("conflict markers")) {
  fs.writeFileSync("CHANGES.md", fs.readFileSync("CHANGES.md", "utf8").replace(/^[<=>|]{7}.*\n/gm, ""));
  console.log("Kept both lines of CHANGES.md.");
} else if (input.includes("not a whole number")) {
  const { cents } = JSON.parse(fs.readFileSync(file));
  fs.writeFileSync(file, JSON.stringify({ cents: Math.round(cents) }) + "\n");
  console.log("Rounded it to " + Math.round(cents) + ".");
} else {
  const { dollars } = JSON.parse(fs.readFileSync(file));
  fs.writeFileSync(file, JSON.stringify({ cents: dollars * 100 }) + "\n");
  if (title.includes("CHANGES.md")) fs.appendFileSync("CHANGES.md", "- The " + item + " are priced in cents.\n");
  console.log("Done: multiplied " + dollars + " by 100.");
}
`;

export const PROJECT = {
  "plan.md": PLAN,
  "agent.cjs": AGENT,
  "CHANGES.md": "# Changes\n\n",
  "prices/books.json": '{"dollars":25}\n',
  "prices/maps.json": '{"dollars":12.5}\n',
  "prices/postage.json": '{"dollars":19.99}\n',
  "test.cjs": `for (const file of require("node:fs").readdirSync("prices")) {
  const { cents = 0 } = require("./prices/" + file);
  if (Number.isInteger(cents)) continue;
  console.log(file + ": " + cents + " is not a whole number of cents");
  process.exitCode = 1;
}
`,
};
