import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../core/contract/controls.js";
import { messageOf } from "../core/text/text.js";
import { WORLDS } from "../worlds/index.js";
import { drawingInHand, findDrawing, latestDrawing, openDrawing } from "./edit/drawings.js";
import { EditorScreen } from "./edit/editor.js";
import { OnScreen, useDropping } from "./files/dropping.js";
import { openReplay } from "./files/open-files.js";
import { loadContent } from "./files/store.js";
import { MapScreen } from "./map-screen.js";
import type { Content, PageData } from "./page-data.js";
import { Report } from "./report/report.js";
import { linkTo, switchMode, useAddress } from "./ui/address.js";
import { Button, Notice, Refusal } from "./ui/controls.js";
import { useDoubleTapGuard, useTask, useWindowEvent } from "./ui/hooks.js";
import { askIfUnkept } from "./ui/kept.js";
import { KeyHelp } from "./ui/key-help.js";
import { ignoreHeldEnter } from "./ui/keys.js";
import { ThemeContext, useTheme } from "./ui/theme.js";
import { Loader } from "./viewer/loader.js";

const worldNamed = (name: string | null | undefined): PageWorld =>
  WORLDS.find((world) => world.name === name) ?? WORLDS[0];

export function App({ data: { content, rules } }: { data: PageData }): JSX.Element {
  const [theme, setTheme] = useTheme();
  const address = useAddress();
  const [problem, setProblem] = useState<string>();
  const { shown, dragging, take, forget } = useDropping(rules, setProblem);
  const picker = useRef<HTMLInputElement>(null);
  const [dropped, world, drawing] = ["dropped", "world", "drawing"].map((key) => address.get(key));
  const opened = useMemo(() => (drawing === null ? undefined : findDrawing(drawing)), [address]);
  useDoubleTapGuard();
  useWindowEvent("keydown", ignoreHeldEnter);
  useWindowEvent("beforeunload", askIfUnkept);

  function worldShown(): PageWorld {
    const own = content.show === "report" ? content.report.maps[0] : content.show === "map" ? content : undefined;
    return (shown.map ?? shown.games?.games[0])?.world ?? worldNamed(opened?.drawing.world ?? world ?? own?.world);
  }

  /** Opens the map in hand. A new one is the last resort. */
  function edit(): void {
    const inWorld = worldShown();
    const own = content.show === "map" && content.world === inWorld.name ? content.file : undefined;
    const onScreen = shown.map?.file ?? (shown.games && { name: "", text: shown.games.games[0].replay.map });
    const file = onScreen ?? own;
    const link = (): string =>
      (onScreen ? undefined : drawingInHand(inWorld)) ??
      (file ? openDrawing(inWorld, file, rules?.[inWorld.name]) : linkTo({ world: inWorld.name, mode: "edit" }));
    try {
      if (opened) switchMode("edit");
      else location.assign(link());
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  function screen(): JSX.Element {
    const shared = { address, rules, onEdit: edit };
    if (opened) {
      const { id, world: name } = opened.drawing;
      const trying = address.get("mode") === "try";
      return (
        <EditorScreen
          key={id}
          world={worldNamed(name)}
          opened={{ ...opened, rules: opened.rules ?? rules?.[name] }}
          trying={trying}
        />
      );
    }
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
        <Button
          icon="game"
          label="Play a game"
          onPress={() => location.assign(linkTo({ world: worldShown().name, mode: "settings" }))}
        >
          Play
        </Button>
        <Button icon="map" label="Draw a map" onPress={edit}>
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
          {problem}{" "}
          <Button
            icon="close"
            label="Dismiss"
            onPress={() => {
              forget();
              setProblem(undefined);
            }}
          />
        </Refusal>
      )}
      <OnScreen.Provider value={shown}>{screen()}</OnScreen.Provider>
      {dragging && (
        <div class="drop">
          {opened ? "Drop a map to edit it" : "Drop a map, one or two replays, or a map and its output file"}
        </div>
      )}
    </ThemeContext.Provider>
  );
}

interface ScreenProps extends PageData {
  readonly address: URLSearchParams;
  onEdit(): void;
}

function Screen({ content, rules, address, onEdit }: ScreenProps): JSX.Element {
  if (content.show === "report") return <Report report={content.report} address={address} />;
  if (content.show === "games")
    return <Loader load={() => ({ ...content, games: content.replays.map((file) => openReplay(file, WORLDS)) })} />;
  const { file } = content;
  const world = worldNamed(content.world);
  const own = rules?.[world.name];
  // A page for editing may hold a map that cannot be played.
  const mode = content.mode === "edit" ? "edit" : (address.get("mode") ?? content.mode);
  if (mode !== "edit") return <MapScreen {...{ world, file, mode, onEdit }} rules={own} />;
  const link = (): string =>
    file ? openDrawing(world, file, own) : latestDrawing(content.world ? [world] : WORLDS, own);
  return <Redirect key={location.hash} link={link} />;
}

/** A drawing has an address of its own, so a reload finds it even after another command has replaced the page. */
function Redirect({ link }: { link(): string }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    try {
      location.replace(link());
      // The address may be the same as before, where it named a drawing that only another tab held.
      dispatchEvent(new HashChangeEvent("hashchange"));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }, []);
  return <main class="waiting">{problem && <Notice>{problem}</Notice>}</main>;
}

function Dropped({ id, ...shared }: { id: number } & Omit<ScreenProps, "content">): JSX.Element {
  const { value, error } = useTask<Content>(() => loadContent(id));
  if (value) return <Screen content={value} {...shared} />;
  return <main class="waiting">{error && <Notice>{error}</Notice>}</main>;
}
