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
  // No button has the focus at first, or a Space that was meant for the game would press it.
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  function answer(agreed: boolean): void {
    dialog.current?.close();
    onClose();
    if (agreed) act();
  }
  function onKeyDown(event: KeyboardEvent): void {
    const agreed = event.key === "Enter" && event.target === dialog.current && !event.repeat;
    if (agreed || event.repeat) event.preventDefault();
    if (agreed) answer(true);
  }
  return (
    <dialog ref={dialog} class="confirm" tabIndex={-1} aria-label={text} onCancel={onClose} onKeyDown={onKeyDown}>
      <p>{text}</p>
      <div>
        <button type="button" class="primary" onClick={() => answer(true)}>
          {yes} <kbd>Enter</kbd>
        </button>
        <button type="button" onClick={() => answer(false)}>
          Not now <kbd>Esc</kbd>
        </button>
      </div>
    </dialog>
  );
}
