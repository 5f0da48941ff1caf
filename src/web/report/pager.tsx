import type { JSX } from "preact";
import { grouped } from "../../core/text/text.js";
import { Button } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";

export interface Paging {
  /** Names the list, whose page outlives a reload. */
  readonly key: string;
  /** Stands for what chose and sorted the items. When it changes, the first page comes back. */
  readonly scope: string;
  readonly size: number;
  /** What the items are called. */
  readonly what: string;
}

/** One page of a long list, and the buttons that turn it. A short list has none. */
export function usePages<Item>(
  items: readonly Item[],
  { key, scope, size, what }: Paging,
): [readonly Item[], JSX.Element | false] {
  const [asked, turn] = useKept(`page:${key}`, () => ({ scope, page: 0 }));
  const page = asked.scope === scope && asked.page * size < items.length ? asked.page : 0;
  const [first, end] = [page * size, Math.min(items.length, (page + 1) * size)];
  const pager = items.length > size && (
    <div class="group pager">
      <Button
        icon="back"
        label={`Earlier ${what}`}
        disabled={page === 0}
        onPress={() => turn({ scope, page: page - 1 })}
      />
      <span>
        {[...new Set([first + 1, end])].map(grouped).join("–")} of {grouped(items.length)} {what}
      </span>
      <Button
        icon="forward"
        label={`Later ${what}`}
        disabled={end === items.length}
        onPress={() => turn({ scope, page: page + 1 })}
      />
    </div>
  );
  return [items.slice(first, end), pager];
}
