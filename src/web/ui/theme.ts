import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { PALETTES, type Palette, type Theme } from "../board/palette.js";

export const ThemeContext = createContext<Theme>("light");

export const usePalette = (): Palette => PALETTES[useContext(ThemeContext)];

/** The system's theme, until the user picks the other. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [dark] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const system = (): Theme => (dark.matches ? "dark" : "light");
  const [theme, setTheme] = useState(system);
  useLayoutEffect(() => {
    dark.onchange = () => setTheme(system());
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  return [theme, setTheme];
}
