import { lstatSync, statfsSync } from "node:fs";
import { unlessUnreadable, walk } from "./files.js";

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
    for (const { path, kind } of walk(this.folder)) {
      if (bytes > this.mostBytes) break;
      // The program may just have removed it.
      const { blocks = 0, nlink = 1 } = unlessUnreadable(() => lstatSync(path)) ?? {};
      bytes += Math.max(LEAST_FILE_BYTES, (blocks * 512) / (kind === "file" ? nlink : 1));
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
