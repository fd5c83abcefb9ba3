import { lockHome, startPostgres, startTemporal } from "../../stack/index.js";

const [action, home, programsDir] = process.argv.slice(2);
const options = { home, programsDir, report() {}, confirm: async () => false, searchAttributes: ["Workspace"] };
const actions = {
  lock: () => lockHome(home).then(() => ({ locked: true })),
  postgres: () => startPostgres(options),
  temporal: () => startTemporal(options),
};

console.log(JSON.stringify(await actions[action]().catch((error) => ({ error: error.message }))));
process.stdin.resume();
