import { dungeonFrom } from "./maps.js";

/** The text of a .dungeon file with this drawing. */
export function dungeonText(drawing, { wrap = 0, otyughs } = {}) {
  const lines = drawing.replace(/^\n/, "").trimEnd().split("\n");
  const count = otyughs ?? (drawing.match(/[XE]/g) ?? []).length;
  const [rows, cols] = [Math.ceil(lines.length / 2), Math.ceil(lines[0].length / 4)];
  return `Version = 1\nRows = ${rows}\nCols = ${cols}\nPercent = 10\nWrap = ${wrap}\nOtyughs = ${count}\n\n${lines.join("\n")}\n`;
}

export const drawnDungeon = (...args) => dungeonFrom(dungeonText(...args));

/** An Otyugh stands between the start and the end. */
export const LAIR = `
S$>-o---o---X---o
    |   |   |
o---+   o   o>--o
            |
+---+---+---o---o
|           |
o   o---+---E---o
`;
