import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, keyCap } from "./controls.js";

/** Lists the keys of the buttons that are on the page now. */
export function KeyHelp(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [rows, setRows] = useState<[string, string[]][]>([]);
  function show(): void {
    const buttons = [...document.querySelectorAll("main [aria-keyshortcuts], header [aria-keyshortcuts]")];
    const found = buttons.map((button): [string, string[]] => [
      button.getAttribute("aria-label") ?? "",
      (button.getAttribute("aria-keyshortcuts") ?? "").split(" ").map(keyCap),
    ]);
    setRows(document.querySelector("canvas") ? [...found, ["Pan", ["Shift", "arrows"]]] : found);
    dialog.current?.showModal();
  }
  return (
    <>
      <Button icon="keys" label="Keys" keys={["?"]} class="needs-keyboard" onPress={show} />
      <dialog ref={dialog} aria-label="Keys">
        <div class="spread">
          <h2>Keys</h2>
          <Button icon="close" label="Close" onPress={() => dialog.current?.close()} />
        </div>
        <dl class="keys">
          {rows.map(([label, keys]) => (
            <div>
              <dt>{label}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </dialog>
    </>
  );
}
