/** One field of a form on the page. */
export type FormField = { readonly name: string; readonly label: string; readonly initial: string } & (
  | { readonly type: "number"; readonly min: number; readonly max?: number; readonly empty?: string }
  | { readonly type: "choice"; readonly choices: readonly (readonly [value: string, label: string])[] }
  | { readonly type: "text" }
);

/** What a form holds, by the names of its fields. A number is whole and within its field's range. */
export type FormValues = Readonly<Record<string, string>>;

/** @param initial A word in place of a number stands in a field that starts empty, and may stay so. */
export const numberField = (
  name: string,
  label: string,
  initial: number | string,
  min: number,
  max?: number,
): FormField => ({
  type: "number",
  ...{ name, label, min, max },
  ...(typeof initial === "string" ? { initial: "", empty: initial } : { initial: String(initial) }),
});

/** The first choice is the initial one. */
export const choiceField = (name: string, label: string, ...choices: (readonly [string, string])[]): FormField => ({
  type: "choice",
  ...{ name, label, choices },
  initial: choices[0][0],
});

export const textField = (name: string, label: string, initial: string): FormField => ({
  type: "text",
  name,
  label,
  initial,
});

export const initialValues = (fields: readonly FormField[]): FormValues =>
  Object.fromEntries(fields.map(({ name, initial }) => [name, initial]));
