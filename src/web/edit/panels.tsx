import type { ComponentChildren, JSX, RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Brush, Draft, Editor, Review } from "../../core/contract/editor.js";
import { numberField } from "../../core/contract/form.js";
import type { Cell, Grid } from "../../core/grid/grid.js";
import { counted, grouped } from "../../core/text/text.js";
import { SpriteImage } from "../board/legend.js";
import { useConfirm } from "../ui/confirm.js";
import { Button, keyCap } from "../ui/controls.js";
import { Field } from "../ui/field.js";
import { useWindowEvent } from "../ui/hooks.js";
import { nameOf, SAVE_KEY } from "../ui/keys.js";
import { usePalette } from "../ui/theme.js";
import { dotted } from "../ui/wording.js";
import { type Drawing, deleteDrawing, linkToDrawing, listDrawings } from "./drawings.js";
import { MAX_EDITED_CELLS } from "./map-file.js";

export interface BrushesProps {
  readonly brushes: readonly Brush[];
  /** A place in `brushes`. The one after the last pans. */
  readonly chosen: number;
  onChoose(brush: number): void;
}

export function Brushes({ brushes, chosen, onChoose }: BrushesProps): JSX.Element {
  const { wall, floor } = usePalette();
  return (
    <section class="card brushes" aria-label="Brushes">
      {brushes.map(({ label, key, swatch }, brush) => (
        <Button label={label} keys={[key]} pressed={brush === chosen} onPress={() => onChoose(brush)}>
          {typeof swatch === "string" ? (
            <i class={`swatch ${swatch}`} style={{ background: swatch === "wall" ? wall : floor }} />
          ) : (
            <SpriteImage sprite={swatch} />
          )}
          {label} <kbd>{keyCap(key)}</kbd>
        </Button>
      ))}
      <Button
        icon="move"
        label="Pan"
        keys={["m"]}
        pressed={chosen === brushes.length}
        onPress={() => onChoose(brushes.length)}
      >
        Pan <kbd>M</kbd>
      </Button>
    </section>
  );
}

export interface ProblemsProps {
  readonly review: Review<unknown>;
  readonly grid: Grid;
  onShow(cell: Cell): void;
}

export function Problems({ review: { problems, derived, isCutOff }, grid, onShow }: ProblemsProps): JSX.Element {
  let cutOff = 0;
  for (let cell = 0; cell < grid.size; cell++) cutOff += Number(isCutOff(cell));
  return (
    <section class="card problems" aria-label="Problems" aria-live="polite">
      {problems.length === 0 && <p class="sound">No problems.</p>}
      {problems.map(({ message, cells: [cell, ...more] = [], warning }) => (
        <p class={warning ? "warning" : "error"}>
          {message}{" "}
          {cell !== undefined && (
            <Button label="Show where" class="link" onPress={() => onShow(cell)}>
              row {grid.row(cell)}, col {grid.col(cell)}
              {more.length > 0 && ` and ${grouped(more.length)} more`}
            </Button>
          )}
        </p>
      ))}
      {cutOff > 0 && (
        <p class="quiet">
          <i class="swatch hatched" /> {counted(cutOff, "cell")} cannot be reached.
        </p>
      )}
      <dl class="derived">
        {Object.entries(derived).map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{typeof value === "number" ? grouped(value) : value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export interface SettingsProps {
  readonly editor: Editor<unknown>;
  readonly draft: Draft;
  readonly form: RefObject<HTMLFormElement | null>;
  onChange(draft: Draft): void;
  onResize(rows: number, cols: number): void;
}

export function Settings({ editor, draft, form, onChange, onResize }: SettingsProps): JSX.Element {
  const { rows, cols, settings } = draft;
  const side = (name: string, label: string, other: number) =>
    numberField(name, label, 0, editor.leastSide, Math.floor(MAX_EDITED_CELLS / other));
  // Enter hands the keys back to the board. So does saving, so that what was just typed is saved too.
  function leave(event: KeyboardEvent): void {
    if (["Enter", SAVE_KEY].includes(nameOf(event))) (event.target as HTMLElement).blur();
  }
  return (
    <form ref={form} class="card fields" aria-label="Settings" onKeyDown={leave}>
      <Field
        field={side("rows", "Rows", cols)}
        value={String(rows)}
        onChange={(typed) => onResize(Number(typed), cols)}
      />
      <Field
        field={side("cols", "Columns", rows)}
        value={String(cols)}
        onChange={(typed) => onResize(rows, Number(typed))}
      />
      {editor.fields.map((field) => (
        <Field
          field={field}
          value={settings[field.name]}
          onChange={(value) => onChange({ ...draft, settings: { ...settings, [field.name]: value } })}
        />
      ))}
    </form>
  );
}

/** The other drafts that the browser keeps, below the buttons that start this one afresh. */
export function Drafts({ shown, children }: { shown: string; children: ComponentChildren }): JSX.Element {
  const others = (): Drawing[] => listDrawings().filter(({ id }) => id !== shown);
  const [drawings, setDrawings] = useState(others);
  const [ask, dialog] = useConfirm();
  useWindowEvent("storage", () => setDrawings(others));
  function askToDelete({ id, name, unsaved }: Drawing): void {
    function act(): void {
      deleteDrawing(id);
      setDrawings(others);
    }
    ask({ text: `This deletes the draft of ${name}${unsaved ? ", which was not saved" : ""}.`, yes: "Delete", act });
  }
  return (
    <section class="card drafts" aria-label="Drafts">
      <div class="group">{children}</div>
      {drawings.length > 0 && <h2>Your other drafts</h2>}
      {drawings.map((drawing) => {
        const { id, name, draft, time, unsaved } = drawing;
        const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
        return (
          <div class="spread" key={id}>
            <p>
              <a href={linkToDrawing(id)}>{name}</a> {unsaved && <span class="badge rule">not saved</span>}
              <small class="quiet">{dotted(`${draft.rows} × ${draft.cols}`, when)}</small>
            </p>
            <Button icon="close" label={`Delete the draft of ${name}`} onPress={() => askToDelete(drawing)} />
          </div>
        );
      })}
      {dialog}
    </section>
  );
}
