#!/usr/bin/env node
// Becomes dist/bin/constellation.js. A client's command starts from one CommonJS bundle, so it pays neither for Node's
// ES module loader nor for the server. Those that agents run all day have small bundles of their own.
import QUICK_BUNDLES = require("./quick/commands.json");
import args = require("../cli/input/command-name.js");

const WHOLE_PROGRAM = "../app/constellation.js";

/** Stands for `import.meta.resolve`, which CommonJS lacks. */
function resolveImport(specifier: string): string {
  const { createRequire } = process.getBuiltinModule("module");
  const { join } = process.getBuiltinModule("path");
  const { pathToFileURL } = process.getBuiltinModule("url");
  return pathToFileURL(createRequire(join(__dirname, WHOLE_PROGRAM)).resolve(specifier)).href;
}

/** With V8's compiled code from the build. Another Node turns that down, and compiles the source as usual. */
function runQuickBundle(name: string): void {
  const { readFileSync } = process.getBuiltinModule("fs");
  const { Script } = process.getBuiltinModule("vm");
  const filename = `${__dirname}/quick/${name}.js`;
  const cachedData = readFileSync(`${filename}.cache`);
  new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require, resolveImport);
}

const command = args.commandName(process.argv.slice(2));
const quick = Object.entries(QUICK_BUNDLES).find(([, commands]) => commands.includes(command));
if (quick) runQuickBundle(quick[0]);
else void import(WHOLE_PROGRAM);
