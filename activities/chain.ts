export interface ChainActivities {
  /** A step in the histories of chains that an earlier release began. Its result is not used. */
  readChain(): Promise<void>;
}

export const chainActivities: ChainActivities = { readChain: async () => {} };
