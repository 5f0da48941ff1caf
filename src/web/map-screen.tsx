import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PageWorld } from "../core/contract/controls.js";
import type { Rules } from "../core/contract/rules.js";
import { useOnScreen } from "./files/dropping.js";
import { openMap } from "./files/open-files.js";
import type { UserFile } from "./page-data.js";
import { PlayGenerated, PlayOwn } from "./play/play.js";
import { goToOwn } from "./play/use-session.js";
import { Button, Refusal } from "./ui/controls.js";
import { MapView } from "./viewer/map-view.js";

export interface MapScreenProps {
  readonly world: PageWorld;
  /** Without one, the page makes the map. */
  readonly file: UserFile | undefined;
  readonly rules: Rules | undefined;
  readonly mode: string;
  onEdit(): void;
}

/** Shows or plays a map. */
export function MapScreen({ world, file, rules, mode, onEdit }: MapScreenProps): JSX.Element {
  const own = useMemo(() => file && openMap(file, [world]), []);
  const [warnings, setWarnings] = useState(own?.warnings ?? []);
  useOnScreen("map", own);
  if (!own) return <PlayGenerated world={world} rules={rules} inSettings={mode === "settings"} />;
  const edit = world.editor && (
    <Button icon="draw" label="Edit this map" keys={["e"]} onPress={onEdit}>
      Edit
    </Button>
  );
  return (
    <>
      {warnings.length > 0 && (
        <Refusal>
          {warnings.join("\n")} <Button icon="close" label="Dismiss" onPress={() => setWarnings([])} />
        </Refusal>
      )}
      {mode === "view" ? (
        <MapView {...own} title={own.file.name}>
          <div class="group">
            <Button
              icon="game"
              label="Play this map"
              keys={["p"]}
              onPress={() => goToOwn("play", own.file.text, rules)}
            >
              Play it
            </Button>
            {edit}
          </div>
        </MapView>
      ) : (
        <PlayOwn {...own} rules={rules}>
          {edit}
        </PlayOwn>
      )}
    </>
  );
}
