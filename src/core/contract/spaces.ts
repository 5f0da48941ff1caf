import { listed } from "../text/text.js";

/** A whole number. `max` holds on every map. */
export interface IntegerField {
  readonly type: "integer";
  readonly min: number;
  readonly max: number;
  /** A field of the briefing that it never exceeds, for a tighter bound within one game. */
  readonly atMost?: string;
}

export interface EnumField {
  readonly type: "enum";
  readonly values: readonly string[];
}

/** The values that one field can take. A set of `sides` is its letters, in the order NESW. */
export type Field = IntegerField | EnumField | { readonly type: "boolean" } | { readonly type: "sides" };

export const BOOLEAN: Field = { type: "boolean" };
export const SIDES: Field = { type: "sides" };
export const enumOf = (values: readonly string[]): EnumField => ({ type: "enum", values });
export function integer(min: number, max: number, atMost?: string): IntegerField {
  return { type: "integer", min, max, ...(atMost && { atMost }) };
}

/** A record's required fields, in the order of the protocol's line. */
export type Fields<Values> = {
  readonly [Key in keyof Values as undefined extends Values[Key] ? never : Key]: Field;
} & Readonly<Record<string, Field>>;

/** A kind of action: a word, then any parameters, with a space before each. */
export interface ActionForm {
  readonly word: string;
  /** Where the word alone would not tell. */
  readonly meaning?: string;
  readonly parameters?: Readonly<Record<string, IntegerField | EnumField>>;
}

/** The texts that are actions. Whether one is legal now is for the game to say. */
export class ActionSpace {
  readonly forms: readonly ActionForm[];
  private readonly withoutNumbers: ReadonlySet<string>;

  constructor(...forms: readonly (ActionForm | string)[]) {
    this.forms = forms.map((form) => (typeof form === "string" ? { word: form } : form));
    this.withoutNumbers = new Set(this.list(Number.NEGATIVE_INFINITY));
  }

  contains(text: string): boolean {
    if (this.withoutNumbers.has(text)) return true;
    const [word, ...values] = text.split(" ");
    return this.forms.some((form) => {
      const fields = Object.values(form.parameters ?? {});
      return (
        form.word === word && fields.length === values.length && fields.every((field, i) => fits(field, values[i]))
      );
    });
  }

  /** Every action with no number above `largest`, in the order of the forms. */
  list(largest: number): string[] {
    return this.forms.flatMap(({ word, parameters = {} }) =>
      Object.values(parameters).reduce(
        (starts, field) => starts.flatMap((start) => valuesOf(field, largest).map((value) => `${start} ${value}`)),
        [word],
      ),
    );
  }

  /** The actions, as a message lists them to someone who gave another. */
  describe(): string {
    return listed(
      this.forms.map(({ word, meaning, parameters = {} }) => {
        const holes = Object.entries(parameters).map(
          ([name, field]) => ` <${field.type === "enum" ? field.values.join("|") : name}>`,
        );
        return `${word}${holes.join("")}${meaning ? ` (${meaning})` : ""}`;
      }),
    );
  }
}

/** A number that is too large is still an action, so that the game can name the bound on its own map. */
function fits(field: IntegerField | EnumField, text: string): boolean {
  return field.type === "enum" ? field.values.includes(text) : /^(0|[1-9]\d*)$/.test(text) && Number(text) >= field.min;
}

function valuesOf(field: IntegerField | EnumField, largest: number): readonly (string | number)[] {
  if (field.type === "enum") return field.values;
  return Array.from({ length: Math.min(largest, field.max) - field.min + 1 }, (_, i) => field.min + i);
}

/** What passes between a world and an agent. The protocol's lines and the Python package's spaces follow from it. */
export interface Spaces<T extends { briefing: unknown; observation: unknown }> {
  /** A briefing also holds each rule that is not standard. */
  readonly briefing: Fields<T["briefing"]>;
  readonly observation: Fields<T["observation"]>;
  readonly actions: ActionSpace;
}
