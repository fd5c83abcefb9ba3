import { existsSync, readFileSync } from "node:fs";

const [report, testExitCode, failedSteps] = process.argv.slice(2);
const { numPassedTests = 0, numFailedTests = 0 } = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")) : {};
// A run can fail with no failed test: a file that does not load, or an error outside any test.
const failed = Math.max(numFailedTests, testExitCode === "0" ? 0 : 1) + Number(failedSteps);
console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
