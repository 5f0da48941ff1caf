import { lstatSync, readdirSync, statfsSync } from "node:fs";
import { join } from "node:path";

/** What a file counts for at least, so that millions of empty ones pass a limit too. */
const LEAST_FILE_BYTES = 4096;

/** Tells when a folder has grown past a limit. It is walked only once its disk has lost enough room for that. */
export class DiskMeter {
  private room: number;
  /** The most that the folder can hold by now, if all that the disk lost went there. */
  private bound = 0;

  constructor(
    private readonly folder: string,
    private readonly mostBytes: number,
  ) {
    this.room = roomAt(folder);
  }

  isOver(): boolean {
    const room = roomAt(this.folder);
    this.bound += Math.max(0, this.room - room);
    this.room = room;
    if (this.bound > this.mostBytes) this.bound = this.measure();
    return this.bound > this.mostBytes;
  }

  private measure(): number {
    let bytes = 0;
    const paths = [this.folder];
    for (const path of paths) {
      if (bytes > this.mostBytes) break;
      try {
        const stats = lstatSync(path);
        bytes += Math.max(LEAST_FILE_BYTES, (stats.blocks * 512) / (stats.isFile() ? stats.nlink : 1));
        if (stats.isDirectory()) for (const name of readdirSync(path)) paths.push(join(path, name));
      } catch {
        // The program has just removed it.
      }
    }
    return bytes;
  }
}

function roomAt(folder: string): number {
  try {
    const { bfree, bsize, ffree } = statfsSync(folder);
    // Some disks report as many free entries as a number can hold.
    return bfree * bsize + (ffree < 2 ** 32 ? ffree * LEAST_FILE_BYTES : 0);
  } catch {
    return 0;
  }
}
