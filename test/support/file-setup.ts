import { afterAll, afterEach } from "vitest";
import { dropDatabases } from "./database.js";
import { expectNoLockFaults } from "./lock-faults.js";

// It is meant for this process. A short command would only clear more memory.
delete process.env.GLIBC_TUNABLES;

afterEach(expectNoLockFaults);
afterAll(expectNoLockFaults);
afterAll(dropDatabases);
