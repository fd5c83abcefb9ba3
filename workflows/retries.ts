/** An activity is tried again for as long as Postgres is away. A webhook that fails is a result, not an error. */
export const UNTIL_POSTGRES_ANSWERS = { initialInterval: "500 ms", maximumInterval: "10 s" } as const;
