import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "postgresql", schema: "store/schema", out: "migrations", casing: "snake_case" });
