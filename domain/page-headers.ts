/** The secret that a browser keeps for the server's origin. Its session cookies open nothing without it. */
export const PAGE_KEY_HEADER = "constellation-page-key";

/** Which of the browser's sessions a request acts in. */
export const WORKSPACE_HEADER = "constellation-workspace";
