/**
 * A value in a tool's JSON, read one field at a time, so that a field that has changed costs no other. One that is there
 * with another type is reported, and reads as missing.
 */
export class Fields {
  constructor(
    readonly value: unknown,
    private readonly path: string,
    private readonly onChanged: (path: string) => void,
  ) {}

  at(key: string): Fields {
    const value = typeof this.value === "object" && this.value ? Reflect.get(this.value, key) : undefined;
    return new Fields(value ?? undefined, `${this.path}.${key}`, this.onChanged);
  }

  has(key: string): boolean {
    return this.at(key).value !== undefined;
  }

  text(key: string): string | undefined {
    return this.at(key).as((value) => typeof value === "string");
  }

  /** A count, a price or a time: none is negative. */
  amount(key: string): number | undefined {
    return this.at(key).as((value): value is number => Number.isFinite(value) && Number(value) >= 0);
  }

  list(key: string): Fields[] {
    const field = this.at(key);
    return (field.as(Array.isArray) ?? []).map((item) => new Fields(item, field.path, this.onChanged));
  }

  keys(): string[] {
    return Object.keys(this.as((value) => typeof value === "object") ?? {});
  }

  private as<Type>(is: (value: unknown) => value is Type): Type | undefined {
    if (is(this.value)) return this.value;
    if (this.value !== undefined) this.onChanged(this.path);
    return undefined;
  }
}

/** Absent if all of them are. */
export function total(amounts: (number | undefined)[]): number | undefined {
  return amounts.reduce((sum, amount) => (amount === undefined ? sum : (sum ?? 0) + amount), undefined);
}
