import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PageWorld } from "../../core/contract/controls.js";
import type { Brush, Editor } from "../../core/contract/editor.js";
import type { Rules } from "../../core/contract/rules.js";
import type { Cell } from "../../core/grid/grid.js";
import { deriveSeed } from "../../core/grid/random.js";
import { WORLDS } from "../../worlds/index.js";
import type { OpenMap } from "../files/open-files.js";
import type { Setup } from "../play/champion.js";
import { controlsOf } from "../play/default-controls.js";
import { PlayOwn } from "../play/play.js";
import { goToOwn } from "../play/use-session.js";
import { linkTo, switchMode } from "../ui/address.js";
import { Button, Title } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { SAVE_KEY } from "../ui/hooks.js";
import { useKept } from "../ui/kept.js";
import { capitalised, describeMap } from "../ui/wording.js";
import { Canvas } from "./canvas.js";
import { changed, historyOf, redone, shortened, undone } from "./history.js";
import { painted, type Square } from "./painting.js";
import { Brushes, Problems, Settings } from "./panels.js";
import { reviewOf } from "./review.js";
import { Trial } from "./trial.js";

export interface EditorScreenProps {
  readonly world: PageWorld;
  readonly editor: Editor<unknown>;
  /** The map to start from, where it is not the world's blank one. */
  readonly own: OpenMap | undefined;
  readonly rules: Rules | undefined;
  /** The person is playing the draft. */
  readonly trying: boolean;
}

/** The name that the map was opened under, with the extension of the format that it is in now. */
function fileNameOf({ world, editor, own }: EditorScreenProps, map: unknown): string {
  const [usual] = Object.keys(world.formats);
  const formatOf = (some: unknown): string => (some === undefined ? undefined : editor.formatOf?.(some)) ?? usual;
  if (own && (map === undefined || formatOf(own.map) === formatOf(map))) return own.file.name;
  const stem = own?.file.name.replace(/\.[^.]*$/, "") ?? `my-${controlsOf(world).mapNoun}`;
  return stem + world.formats[formatOf(map)];
}

export function EditorScreen(props: EditorScreenProps): JSX.Element {
  const { world, editor, own, rules, trying } = props;
  const key = useMemo(() => `draft:${world.name}:${own ? deriveSeed(0, own.file.text) : "new"}`, []);
  const first = useMemo(() => (own ? editor.draftOf(own.map) : editor.blank()), []);
  const [history, setHistory] = useKept(key, () => historyOf(first), shortened);
  const [brushNumber, setBrushNumber] = useKept(`brush:${world.name}`, () => 0);
  const brush: Brush | undefined = editor.brushes[brushNumber];
  const [cursor, setCursor] = useState<Cell>();
  const [trial, setTrial] = useState<{ setup: Setup; text: string | undefined }>();

  const { present: draft, past, future } = history;
  const scenery = useMemo(() => editor.sceneryOf(draft), [draft]);
  const review = useMemo(() => reviewOf(world, editor, draft), [draft]);
  const { grid } = scenery;
  const { map, text } = review;
  const name = fileNameOf(props, map);
  const unsound = text === undefined;

  if (trying && !unsound)
    return (
      <PlayOwn world={world} map={map} file={{ name, text }} rules={rules}>
        <Button icon="draw" label="Back to the editor" keys={["e"]} onPress={() => switchMode("edit")}>
          Edit
        </Button>
      </PlayOwn>
    );
  const paint = (squares: readonly Square[], stroke?: number): void =>
    brush && setHistory((now) => changed(now, painted(now.present, grid, brush, squares), stroke));
  return (
    <main class="editor">
      <div class="toolbar">
        <Title text={name}>{describeMap(world, grid)}</Title>
        {!own && <WorldTabs chosen={world} />}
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
          <Button icon="again" label="Back to the first map" onPress={() => setHistory(changed(history, first))} />
        </div>
        <div class="group uses">
          <Button
            icon="cup"
            label="Let the champion play it"
            keys={["g"]}
            disabled={unsound}
            onPress={() => setTrial({ setup: { world, map, rules, seed: 1 }, text })}
          >
            Champion
          </Button>
          <Button
            icon="game"
            label="Play it yourself"
            keys={["p"]}
            disabled={unsound}
            onPress={() => goToOwn("try", text ?? "", rules)}
          >
            Play it
          </Button>
          <Button
            icon="save"
            label="Save the map"
            keys={["v", SAVE_KEY]}
            class="primary"
            disabled={unsound}
            onPress={() => download(name, new Blob([text ?? ""]))}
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
          onPaint={paint}
        />
        {trial && (
          <Trial key={trial} setup={trial.setup} stale={trial.text !== text} onClose={() => setTrial(undefined)} />
        )}
      </div>
      <aside>
        <Brushes brushes={editor.brushes} chosen={brushNumber} onChoose={setBrushNumber} />
        <Problems review={review} grid={grid} onShow={setCursor} />
        <Settings editor={editor} draft={draft} onChange={(next) => setHistory(changed(history, next))} />
      </aside>
    </main>
  );
}

/** Each world keeps its own draft. */
function WorldTabs({ chosen }: { chosen: PageWorld }): JSX.Element {
  return (
    <div class="group worlds">
      {WORLDS.filter(({ editor }) => editor).map(({ name }) => (
        <Button
          label={`Draw for the ${name}`}
          pressed={name === chosen.name}
          onPress={() => location.assign(linkTo({ world: name, mode: "edit" }))}
        >
          {capitalised(name)}
        </Button>
      ))}
    </div>
  );
}
