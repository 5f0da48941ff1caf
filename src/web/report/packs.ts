import { readReplay } from "../../core/play/replay-reader.js";
import { WORLDS } from "../../worlds/index.js";
import type { NamedGame } from "../files/open-files.js";
import { type GamePack, PACK_PROPERTY, type ReportData } from "../page-data.js";

/** A page opened from disk may not fetch files, but it may run scripts. */
function loadPack(url: string): Promise<GamePack> {
  const script = document.createElement("script");
  return new Promise<GamePack>((resolve, reject) => {
    const fail = (): void =>
      reject(
        new Error(`Cannot load ${decodeURIComponent(url)}. Keep its folder beside this page, and reload the page.`),
      );
    script.onerror = fail;
    script.onload = () => (PACK_PROPERTY in script ? resolve(script[PACK_PROPERTY] as GamePack) : fail());
    script.src = url;
    document.head.append(script);
  }).finally(() => script.remove());
}

/** Throws an error that says why, where the game cannot be shown. */
export async function loadGame(report: ReportData, game: number): Promise<NamedGame> {
  const url = report.scripts.find(([last]) => game <= last)?.[1];
  const { games, maps } = url === undefined ? report.pack : await loadPack(url);
  const packed = games[game];
  if (typeof packed === "string") throw new Error(packed);
  const opened = readReplay(JSON.stringify({ ...packed[1], map: maps[packed[0]] }), WORLDS);
  if (!opened.ok) throw new Error(opened.problems[0].message);
  return { ...opened, name: opened.replay.agent };
}
