import type { CommonOptions } from "../input/options.js";

export interface ExecOptions extends CommonOptions {
  exec: string;
  reply?: boolean;
  allow?: string[];
  anyone?: boolean;
  showOthers?: boolean;
  once?: boolean;
  parallel: number;
  timeout: number;
}
