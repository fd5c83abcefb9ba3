#!/usr/bin/env node
// Becomes dist/bin/constellation.js. The commands that agents run all day each start from one small CommonJS bundle,
// so they pay neither for Node's ES module loader nor for the other commands. The rest load the whole program.
const QUICK_BUNDLES: Record<string, string[]> = {
  inbox: ["inbox", "ack", "mark-read"],
  send: ["send", "ask", "reply", "retract"],
  read: ["thread", "history", "questions", "search", "trace"],
  hook: ["hook"],
};
const WHOLE_PROGRAM = "../app/constellation.js";

const quick = Object.entries(QUICK_BUNDLES).find(([, commands]) => commands.includes(process.argv[2] ?? ""));
if (quick) require(`./quick/${quick[0]}.js`);
else void import(WHOLE_PROGRAM);
