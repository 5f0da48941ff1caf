import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import type { Brush, Draft } from "../../core/contract/editor.js";
import type { Cell } from "../../core/grid/grid.js";
import { WORLDS } from "../../worlds/index.js";
import { download } from "../files/download.js";
import type { Setup } from "../play/champion.js";
import { controlsOf } from "../play/default-controls.js";
import { PlayOwn } from "../play/play.js";
import { goToOwn } from "../play/use-session.js";
import { linkTo, switchMode } from "../ui/address.js";
import { useConfirm } from "../ui/confirm.js";
import { Button, Title } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";
import { SAVE_KEY } from "../ui/keys.js";
import { capitalised, describeMap } from "../ui/wording.js";
import { Canvas } from "./canvas.js";
import { drawingInHand, type Opened, openDrawing, useDrawing } from "./drawings.js";
import { changed, continued, redone, sameDraft, undone } from "./history.js";
import { MapFile } from "./map-file.js";
import { painted, resized } from "./painting.js";
import { Brushes, Drafts, Problems, Settings } from "./panels.js";
import { Trial } from "./trial.js";

export interface EditorScreenProps {
  readonly world: PageWorld;
  readonly opened: Opened;
  /** The person is playing the draft. */
  readonly trying: boolean;
}

const UNKEPT = "This browser will not keep the drawing once the tab is closed. Save it, or delete other drafts.";

export function EditorScreen({ world, opened, trying }: EditorScreenProps): JSX.Element {
  const { drawing, rules } = opened;
  const mapFile = useMemo(() => new MapFile(world, drawing.file), []);
  const { editor, first } = mapFile;
  const { history, setHistory, unsaved, unkept, noteSaved } = useDrawing(opened, mapFile);
  const [brushNumber, setBrushNumber] = useKept(`brush:${world.name}`, () => 0);
  const brush: Brush | undefined = editor.brushes[brushNumber];
  const [cursor, setCursor] = useState<Cell>();
  const [trial, setTrial] = useState<{ setup: Setup; text: string | undefined }>();
  const [ask, dialog] = useConfirm();
  const form = useRef<HTMLFormElement>(null);

  const { present: draft, past, future } = history;
  const scenery = useMemo(() => editor.sceneryOf(draft), [draft]);
  const review = useMemo(() => mapFile.review(draft), [draft]);
  const { grid } = scenery;
  const { map, text } = review;
  const name = mapFile.nameOf(draft);
  const unsound = text === undefined;

  if (trying && !unsound)
    return (
      <PlayOwn world={world} map={map} file={{ name, text }} rules={rules}>
        <Button icon="draw" label="Back to the editor" keys={["e"]} onPress={() => switchMode("edit")}>
          Edit
        </Button>
      </PlayOwn>
    );

  const change = (next: Draft): void => setHistory((now) => changed(now, next));
  /** Only the tab could undo it. */
  function replace(next: Draft, yes: string): void {
    if (unsaved) ask({ text: "This replaces a drawing that was not saved.", yes, act: () => change(next) });
    else change(next);
  }
  /** A field that shows an error holds a value that the map lacks, so the person is sent there first. */
  const onceValid = (use: (text: string) => void) => (): void => {
    if (!unsound && form.current?.reportValidity()) use(text);
  };
  function save(whole: string): void {
    download(name, new Blob([drawing.file?.bom ? "\uFEFF" : "", whole]));
    noteSaved();
  }
  return (
    <main class="editor">
      <div class="toolbar">
        <Title text={name} marked={unsaved}>
          <span>{describeMap(world, grid)}</span>{" "}
          {!sameDraft(draft, first) && <span class="badge rule">{unsaved ? "not saved" : "saved as a copy"}</span>}
        </Title>
        {!drawing.file && <WorldTabs chosen={world} />}
        <div class="group">
          <Button
            icon="undo"
            label="Undo"
            keys={["z", "Control+z"]}
            repeats
            disabled={past.length === 0}
            onPress={() => setHistory(undone)}
          />
          <Button
            icon="redo"
            label="Redo"
            keys={["y", "Control+y", "Control+Shift+z"]}
            repeats
            disabled={future.length === 0}
            onPress={() => setHistory(redone)}
          />
        </div>
        <div class="group uses">
          <Button
            icon="cup"
            label="Let the champion play it"
            keys={["g"]}
            disabled={unsound}
            onPress={onceValid(() => setTrial({ setup: { world, map, rules, seed: 1 }, text }))}
          >
            Champion
          </Button>
          <Button
            icon="game"
            label="Play it yourself"
            keys={["p"]}
            disabled={unsound}
            onPress={onceValid((whole) => goToOwn("try", whole, rules))}
          >
            Play it
          </Button>
          <Button
            icon="save"
            label="Save the map"
            keys={["v", SAVE_KEY]}
            class="primary"
            disabled={unsound}
            onPress={onceValid(save)}
          >
            Save
          </Button>
        </div>
      </div>
      <div class="boards" style={{ "--aspect": grid.cols / grid.rows }}>
        <Canvas
          {...{ scenery, review, brush, looks: editor.looks }}
          cursor={cursor !== undefined && cursor < grid.size ? cursor : undefined}
          onCursor={setCursor}
          onPaint={(stroke, squares) =>
            setHistory((now) =>
              continued(now, `${brushNumber} ${stroke}`, (before, present) =>
                brush && squares ? painted(present, grid, brush, squares, before) : before,
              ),
            )
          }
        />
        {trial && (
          <Trial key={trial} setup={trial.setup} stale={trial.text !== text} onClose={() => setTrial(undefined)} />
        )}
      </div>
      <aside>
        <Brushes brushes={editor.brushes} chosen={brushNumber} onChoose={setBrushNumber} />
        <Problems
          review={unkept && unsaved ? { ...review, problems: [{ message: UNKEPT }, ...review.problems] } : review}
          grid={grid}
          onShow={setCursor}
        />
        <Settings
          {...{ editor, draft, form }}
          onChange={change}
          onResize={(rows, cols) =>
            setHistory((now) => continued(now, "resize", (before) => resized(editor, before, rows, cols)))
          }
        />
        <Drafts shown={drawing.id}>
          <Button label="Clear the map" onPress={() => replace({ ...draft, cells: draft.cells.map(() => 0) }, "Clear")}>
            Clear
          </Button>
          <Button label="Revert to the map as it was opened" onPress={() => replace(first, "Revert")}>
            Revert
          </Button>
          <Button label="Begin a new map" onPress={() => location.assign(openDrawing(world, undefined, rules))}>
            New {controlsOf(world).mapNoun}
          </Button>
        </Drafts>
      </aside>
      {dialog}
    </main>
  );
}

function WorldTabs({ chosen }: { chosen: PageWorld }): JSX.Element {
  return (
    <div class="group worlds">
      {WORLDS.filter(({ editor }) => editor).map((world) => (
        <Button
          label={`Draw for the ${world.name}`}
          pressed={world === chosen}
          onPress={() => location.assign(drawingInHand(world) ?? linkTo({ world: world.name, mode: "edit" }))}
        >
          {capitalised(world.name)}
        </Button>
      ))}
    </div>
  );
}
