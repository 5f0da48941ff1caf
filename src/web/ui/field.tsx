import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FormField } from "../../core/contract/form.js";
import { grouped } from "../../core/text/text.js";
import { useWindowEvent } from "./hooks.js";

export interface FieldProps {
  readonly field: FormField;
  readonly value: string;
  /** Is told only of a value that the field allows. */
  onChange(value: string): void;
}

/** A labelled field, which says beside itself what is wrong with its value. */
export function Field({ field, value, onChange }: FieldProps): JSX.Element {
  const input = useRef<HTMLInputElement & HTMLSelectElement>(null);
  const id = useId();
  const [wrong, setWrong] = useState(false);
  // Set here and not as a prop, which would undo the typing whenever the page is drawn again.
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
    setWrong(false);
  }, [value]);
  function commit(): void {
    const { validity, value: typed } = input.current as HTMLInputElement;
    setWrong(!validity.valid);
    if (validity.valid) onChange(field.type === "number" && typed !== "" ? String(Number(typed)) : typed);
  }
  // A reload does not end the typing, as leaving the field would.
  useWindowEvent("beforeunload", () => document.activeElement === input.current && commit());
  const shared = { id, ref: input, name: field.name, onChange: commit };
  return (
    <label for={id}>
      {field.label}
      {field.type === "choice" && (
        <select {...shared}>
          {field.choices.map(([choice, label]) => (
            <option value={choice}>{label}</option>
          ))}
        </select>
      )}
      {field.type === "text" && <input type="text" {...shared} />}
      {field.type === "number" && (
        <input
          type="number"
          inputMode="numeric"
          min={field.min}
          max={field.max}
          required={!field.empty}
          placeholder={field.empty}
          {...shared}
        />
      )}
      {wrong && field.type === "number" && (
        <span class="wrong" role="alert">
          Give a whole number from {grouped(field.min)}
          {field.max !== undefined && ` to ${grouped(field.max)}`}.
        </span>
      )}
    </label>
  );
}
