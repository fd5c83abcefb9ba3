import { afterAll, afterEach } from "vitest";
import { dropDatabases } from "./database.js";
import { expectNoLockFaults } from "./lock-faults.js";

afterEach(expectNoLockFaults);
afterAll(expectNoLockFaults);
afterAll(dropDatabases);
