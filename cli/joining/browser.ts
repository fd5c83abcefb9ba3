export async function openBrowser(url: string): Promise<void> {
  const { platform, env } = process;
  const desktop = env.DISPLAY || env.WAYLAND_DISPLAY ? "xdg-open" : undefined;
  const opener = platform === "darwin" ? "open" : platform === "win32" ? "explorer" : desktop;
  if (!opener) return;
  const { spawn } = await import("node:child_process");
  // Without an opener the printed link still serves.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
