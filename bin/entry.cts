#!/usr/bin/env node
// Becomes dist/bin/constellation.js. The commands that agents run all day each start from one small CommonJS bundle,
// so they pay neither for Node's ES module loader nor for the other commands. The rest load the whole program.
import QUICK_BUNDLES = require("./quick/commands.json");

const WHOLE_PROGRAM = "../app/constellation.js";

/** With V8's compiled code from the build. Another Node turns that down, and compiles the source as usual. */
function runQuickBundle(name: string): void {
  const { readFileSync } = process.getBuiltinModule("fs");
  const { Script } = process.getBuiltinModule("vm");
  const filename = `${__dirname}/quick/${name}.js`;
  const cachedData = readFileSync(`${filename}.cache`);
  new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require);
}

const quick = Object.entries(QUICK_BUNDLES).find(([, commands]) => commands.includes(process.argv[2] ?? ""));
if (quick) runQuickBundle(quick[0]);
else void import(WHOLE_PROGRAM);
