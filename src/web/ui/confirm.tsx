import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Question {
  readonly text: string;
  /** The label of the button that goes ahead. */
  readonly yes: string;
  act(): void;
}

/** Returns what asks a question before acting, and the dialog to put on the page. */
export function useConfirm(): [(question: Question) => void, JSX.Element | undefined] {
  const [question, ask] = useState<Question>();
  return [ask, question && <Confirm {...question} onClose={() => ask(undefined)} />];
}

function Confirm({ text, yes, act, onClose }: Question & { onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function answer(agreed: boolean): void {
    dialog.current?.close();
    onClose();
    if (agreed) act();
  }
  // The second click of a double one, or a key that is still held, is no answer.
  const onClick = (agreed: boolean) => (event: MouseEvent) => event.detail < 2 && answer(agreed);
  return (
    <dialog
      ref={dialog}
      class="confirm"
      aria-label={text}
      onCancel={onClose}
      onKeyDown={(event) => event.repeat && event.preventDefault()}
    >
      <p>{text}</p>
      <div>
        <button type="button" class="primary" onClick={onClick(true)}>
          {yes} <kbd>Enter</kbd>
        </button>
        <button type="button" onClick={onClick(false)}>
          Not now <kbd>Esc</kbd>
        </button>
      </div>
    </dialog>
  );
}
