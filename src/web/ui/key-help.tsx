import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, keyCap } from "./controls.js";

/** Tells the list of keys of some that no button has. */
export function KeyNote({ use, keys }: { use: string; keys: string }): JSX.Element {
  return <span hidden data-use={use} data-keys={keys} />;
}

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
    const others = [...document.querySelectorAll<HTMLElement>("[data-keys]")].map(({ dataset }): [string, string[]] => [
      dataset.use ?? "",
      (dataset.keys ?? "").split(" "),
    ]);
    setRows([...new Map([...found, ...others])]);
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
