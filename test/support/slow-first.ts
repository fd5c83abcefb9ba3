import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Files that take long or mostly wait. Begun last, one of them would run on alone. */
const SLOW = [
  "privacy/walk",
  "package/install",
  "landing/lander",
  "job-runner/steps",
  "job-runner/runners",
  "tasks/bounded",
  "faults/kills",
  "faults/jobs/job",
  "faults/stalls",
  "faults/outages",
  "hosted/recovery",
  "operation/backup",
  "slack/bridge",
  "slack/faults",
  "readme",
  "server/up",
  "replay/paths",
  "stack/postgres",
  "stack/temporal",
];

/** Playwright and oidc-provider use AsyncLocalStorage, which slows every later file of their process. */
const SLOWS_OTHERS = /test\/web\/|company-sign-in/;

const isSlow = ({ moduleId }: TestSpecification) => SLOW.some((name) => moduleId.endsWith(`test/${name}.test.ts`));
const needsServers = ({ project }: TestSpecification) => project.name === "servers";

/** Vitest knows how long files take only after a first run. A project's files stay together, to share processes. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = (file: TestSpecification) =>
      (needsServers(file) ? 0 : 3) + (isSlow(file) ? 0 : SLOWS_OTHERS.test(file.moduleId) ? 2 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
