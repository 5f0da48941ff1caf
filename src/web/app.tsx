import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { WORLDS } from "../worlds/index.js";
import { OnScreen, useDropping } from "./files/dropping.js";
import { openReplay } from "./files/open-files.js";
import { loadContent } from "./files/store.js";
import { MapScreen } from "./map-screen.js";
import type { Content, PageData } from "./page-data.js";
import { Report } from "./report/report.js";
import { linkTo, useAddress } from "./ui/address.js";
import { Button, Notice, Refusal } from "./ui/controls.js";
import { KeyHelp } from "./ui/key-help.js";
import { useTask } from "./ui/task.js";
import { ThemeContext, useTheme } from "./ui/theme.js";
import { Loader } from "./viewer/loader.js";

export function App({ data: { content, rules } }: { data: PageData }): JSX.Element {
  const [theme, setTheme] = useTheme();
  const address = useAddress();
  const { onScreen, problem, dragging, take, dismiss } = useDropping(rules);
  const picker = useRef<HTMLInputElement>(null);
  const [dropped, world] = [address.get("dropped"), address.get("world")];
  /** Stays in the world that is on the screen. */
  function goTo(mode: string): void {
    const shown = onScreen.current;
    const own = content.show === "report" ? content.report.maps[0] : content.show === "map" ? content : undefined;
    const seen = shown && ("file" in shown ? shown : shown.games[0]).world.name;
    location.assign(linkTo({ world: seen ?? world ?? own?.world ?? WORLDS[0].name, mode }));
  }

  function screen(): JSX.Element {
    const shared = { address, rules };
    if (dropped !== null) return <Dropped key={dropped} id={Number(dropped)} {...shared} />;
    if (world !== null)
      return <Screen key={`world ${world}`} content={{ show: "map", mode: "play", world }} {...shared} />;
    return <Screen key="own" content={content} {...shared} />;
  }

  return (
    <ThemeContext.Provider value={theme}>
      <header>
        <a class="logo" href={linkTo({})}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <rect width="24" height="24" rx="6" />
            <path d="M6 18v-6h6V6h1" />
            <circle cx="17.5" cy="6" r="2.2" />
          </svg>
          fogwalk
        </a>
        <Button icon="game" label="Play a game" onPress={() => goTo("settings")}>
          Play
        </Button>
        <Button icon="draw" label="Draw a map" onPress={() => goTo("edit")}>
          Draw
        </Button>
        <Button
          icon="open"
          label="Open a map, replays or output files"
          keys={["o"]}
          onPress={() => picker.current?.click()}
        >
          Open
        </Button>
        <KeyHelp />
        <Button
          icon="theme"
          label="Dark theme"
          keys={["d"]}
          pressed={theme === "dark"}
          onPress={() => setTheme(theme === "dark" ? "light" : "dark")}
        />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            take([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </header>
      {problem && (
        <Refusal key={problem}>
          {problem} <Button icon="close" label="Dismiss" onPress={dismiss} />
        </Refusal>
      )}
      <OnScreen.Provider value={onScreen}>{screen()}</OnScreen.Provider>
      {dragging && <div class="drop">Drop a map, one or two replays, or a map and its output file</div>}
    </ThemeContext.Provider>
  );
}

interface ScreenProps extends PageData {
  readonly address: URLSearchParams;
}

function Screen({ content, rules, address }: ScreenProps): JSX.Element {
  if (content.show === "map") return <MapScreen content={content} rules={rules} address={address} />;
  if (content.show === "report") return <Report report={content.report} address={address} />;
  return <Loader load={() => ({ ...content, games: content.replays.map((file) => openReplay(file, WORLDS)) })} />;
}

function Dropped({ id, ...shared }: { id: number } & Omit<ScreenProps, "content">): JSX.Element {
  const { value, error } = useTask<Content>(() => loadContent(id));
  if (value) return <Screen content={value} {...shared} />;
  return <main class="waiting">{error && <Notice>{error}</Notice>}</main>;
}
