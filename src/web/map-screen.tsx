import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { WORLDS } from "../worlds/index.js";
import { EditorScreen } from "./edit/editor.js";
import { whyNotEditable } from "./edit/limits.js";
import { useOnScreen } from "./files/dropping.js";
import { openMap } from "./files/open-files.js";
import type { Content, PageData } from "./page-data.js";
import { PlayGenerated, PlayOwn } from "./play/play.js";
import { goToOwn } from "./play/use-session.js";
import { switchMode } from "./ui/address.js";
import { Button, Notice } from "./ui/controls.js";
import { MapView } from "./viewer/map-view.js";

export interface MapScreenProps extends Pick<PageData, "rules"> {
  readonly content: Extract<Content, { show: "map" }>;
  readonly address: URLSearchParams;
}

/** Shows, plays or edits a user's map, or one that the page makes. The address may ask for another mode. */
export function MapScreen({ content, rules: byWorld, address }: MapScreenProps): JSX.Element {
  const world = WORLDS.find(({ name }) => name === content.world) ?? WORLDS[0];
  const own = useMemo(() => content.file && openMap(content.file, [world]), []);
  useOnScreen(own);
  const mode = address.get("mode") ?? content.mode;
  const rules = byWorld?.[world.name];
  const obstacle = whyNotEditable(world, own?.map);

  if (mode === "edit" || mode === "try") {
    if (world.editor && !obstacle)
      return <EditorScreen world={world} editor={world.editor} own={own} rules={rules} trying={mode === "try"} />;
    return (
      <main class="waiting">
        <Notice>{obstacle}</Notice>
      </main>
    );
  }
  if (!own) return <PlayGenerated world={world} rules={rules} inSettings={mode === "settings"} />;
  const edit = !obstacle && (
    <Button icon="draw" label="Edit this map" keys={["e"]} onPress={() => switchMode("edit")}>
      Edit
    </Button>
  );
  if (mode !== "view")
    return (
      <PlayOwn {...own} rules={rules}>
        {edit}
      </PlayOwn>
    );
  return (
    <MapView {...own} title={own.file.name}>
      <div class="group">
        <Button icon="game" label="Play this map" keys={["p"]} onPress={() => goToOwn("play", own.file.text, rules)}>
          Play it
        </Button>
        {edit}
      </div>
    </MapView>
  );
}
