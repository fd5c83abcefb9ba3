export { StackError } from "./error.js";
export { findPostgres, findTemporal, type PostgresPrograms } from "./find.js";
export { type LocalStack, readLocalStack } from "./local-stack.js";
export { lockHome } from "./lock.js";
export type { Location, StackOptions } from "./options.js";
export { type LocalPostgres, startPostgres } from "./postgres.js";
export { type LocalTemporal, startTemporal } from "./temporal.js";
