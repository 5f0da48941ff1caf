import { resolve } from "node:path";
import open from "open";
import { say, warn } from "./terminal.js";

export function hasDesktop({ platform, env }: Pick<NodeJS.Process, "platform" | "env"> = process): boolean {
  if (env.CI) return false;
  if (platform === "linux") return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME);
  return (platform === "darwin" || platform === "win32") && !env.SSH_CONNECTION;
}

/** Says where a page is, and opens it in the browser if that is wanted and there is a desktop. */
export async function showPage(path: string, wanted = true): Promise<void> {
  say(`The page is ${resolve(path)}`);
  if (wanted && hasDesktop())
    await open(resolve(path)).catch(() => warn("No browser could be started. Open the page yourself."));
}
