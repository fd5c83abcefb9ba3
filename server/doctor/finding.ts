export interface Finding {
  check: string;
  status: "ok" | "warn" | "fail";
  detail: string;
  fix?: string;
}

export const PATIENCE_MS = 5000;

export const ok = (check: string, detail: string): Finding => ({ check, status: "ok", detail });
export const warn = (check: string, detail: string, fix: string): Finding => ({ check, status: "warn", detail, fix });
export const fail = (check: string, detail: string, fix?: string): Finding => ({ check, status: "fail", detail, fix });

/** For `.catch`: a check that throws has failed, and the others still run. Our own errors say how to mend them. */
export function failed(check: string, fix?: string): (error: unknown) => Finding[] {
  return (error) => [fail(check, error instanceof Error ? error.message : String(error), fix)];
}
