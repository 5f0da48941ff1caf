import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { MAX_REPLAY_BYTES } from "../core/limits.js";
import { decodeText } from "../core/text/text.js";
import { WORLDS } from "../worlds/index.js";
import { type OpenedFiles, openFiles } from "./open-files.js";
import type { PageData, UserFile } from "./page-data.js";
import { Play } from "./play/play.js";
import { Report } from "./report/report.js";
import { linkTo, useAddress } from "./ui/address.js";
import { Button, Notice } from "./ui/controls.js";
import { useWindowEvent } from "./ui/hooks.js";
import { KeyHelp } from "./ui/key-help.js";
import { ThemeContext, useTheme } from "./ui/theme.js";
import { Screening } from "./viewer/screening.js";

export function App({ data }: { data: PageData }): JSX.Element {
  const [theme, setTheme] = useTheme();
  const address = useAddress();
  const { dropped, problem, dragging, take, dismiss } = useDroppedFiles();
  const picker = useRef<HTMLInputElement>(null);

  function screen(): JSX.Element {
    const world = address.get("play");
    if (world !== null) return <Play key={world} world={world} />;
    if (dropped && address.has("opened")) return <Screening key={dropped} open={() => dropped} />;
    if (data.show === "play") return <Play key={data.world} world={data.world} />;
    if (data.show === "report") return <Report report={data.report} address={address} />;
    return <Screening key="" open={() => openFiles(data.files, WORLDS, data.rules)} />;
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
        <Button icon="game" label="Play a game" onPress={() => location.assign(linkTo({ play: "" }))}>
          Play
        </Button>
        <Button icon="open" label="Open replays or output files" keys={["o"]} onPress={() => picker.current?.click()}>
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
        <Notice>
          {problem} <Button icon="close" label="Dismiss" onPress={dismiss} />
        </Notice>
      )}
      {screen()}
      {dragging && <div class="drop">Drop one or two replays, or a map and its output file</div>}
    </ThemeContext.Provider>
  );
}

interface Dropping {
  readonly dropped: OpenedFiles | undefined;
  readonly problem: string | undefined;
  readonly dragging: boolean;
  take(files: readonly File[]): Promise<void>;
  dismiss(): void;
}

/** A file that is refused leaves what was on the page as it was. A map and its output may come one after the other. */
function useDroppedFiles(): Dropping {
  const [dropped, setDropped] = useState<OpenedFiles>();
  const [problem, setProblem] = useState<string>();
  const [dragging, setDragging] = useState(false);
  const waiting = useRef<readonly UserFile[]>([]);

  async function take(chosen: readonly File[]): Promise<void> {
    if (chosen.length === 0) return;
    const files = await Promise.all(chosen.map(readFile)).catch((error: Error) => setProblem(error.message));
    if (!files) return;
    let opened = openFiles(files, WORLDS);
    if (!opened.ok && opened.incomplete) {
      const together = openFiles([...waiting.current, ...files], WORLDS);
      if (together.ok) opened = together;
    }
    waiting.current = !opened.ok && opened.incomplete ? files : [];
    setProblem(opened.ok ? undefined : opened.message);
    if (!opened.ok) return;
    location.hash = linkTo({ opened: "" });
    setDropped(opened);
  }

  useWindowEvent("dragover", (event) => {
    event.preventDefault();
    setDragging(event.dataTransfer?.types.includes("Files") ?? false);
  });
  useWindowEvent("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    setDragging(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
  return { dropped, problem, dragging, take, dismiss: () => setProblem(undefined) };
}

async function readFile(file: File): Promise<UserFile> {
  const { name, size } = file;
  if (size > MAX_REPLAY_BYTES)
    throw new Error(`${name} is larger than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`Cannot read ${name}. For a match's folder, open the report.html in it.`);
  });
  return { name, text: decodeText(new Uint8Array(bytes)) };
}
