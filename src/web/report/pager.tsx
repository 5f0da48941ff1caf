import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import { Button } from "../ui/controls.js";

/** One page of a long list, and the buttons that turn it. A short list has none. */
export function usePages<Item>(
  items: readonly Item[],
  size: number,
  what: string,
): [readonly Item[], JSX.Element | false] {
  const [{ of, page: asked }, turn] = useState({ of: items, page: 0 });
  const page = of === items ? asked : 0;
  const [first, end] = [page * size, Math.min(items.length, (page + 1) * size)];
  const pager = items.length > size && (
    <div class="group pager">
      <Button
        icon="back"
        label={`Earlier ${what}`}
        disabled={page === 0}
        onPress={() => turn({ of: items, page: page - 1 })}
      />
      <span>
        {[...new Set([first + 1, end])].map(grouped).join("–")} of {grouped(items.length)} {what}
      </span>
      <Button
        icon="forward"
        label={`Later ${what}`}
        disabled={end === items.length}
        onPress={() => turn({ of: items, page: page + 1 })}
      />
    </div>
  );
  return [items.slice(first, end), pager];
}
