import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { PALETTES, type Palette, type Theme } from "../../core/contract/palette.js";
import { useKept } from "./kept.js";

export const ThemeContext = createContext<Theme>("light");

export const usePalette = (): Palette => PALETTES[useContext(ThemeContext)];

/** The system's theme, until the user picks the other. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [dark] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [systemIsDark, setSystemIsDark] = useState(dark.matches);
  const [picked, pick] = useKept<Theme | undefined>("theme", () => undefined);
  const theme = picked ?? (systemIsDark ? "dark" : "light");
  useLayoutEffect(() => {
    dark.onchange = () => setSystemIsDark(dark.matches);
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  return [theme, pick];
}
