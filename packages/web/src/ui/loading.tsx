// Both load once, when they appear. Give them a `key` to load something else.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { Button } from "./button.tsx";
import { Complaint } from "./form.tsx";
import { Table } from "./table.tsx";

export const PAGE_SIZE = 20;

interface LoadedProps<Value> {
  readonly from: () => Promise<Value>;
  readonly children?: (value: Value) => ComponentChildren;
  /** Takes the place of the word "Loading". */
  readonly meanwhile?: VNode;
  /** Takes the place of the error's own words, if it gives something. */
  readonly ifFailed?: (error: unknown) => ComponentChildren;
}

export function Loaded<Value>({
  from,
  children,
  meanwhile,
  ifFailed,
}: LoadedProps<Value>): ComponentChildren {
  const [outcome, setOutcome] = useState<{ value: Value } | { error: unknown }>();
  useEffect(() => {
    from().then(
      (value) => setOutcome({ value }),
      (error) => setOutcome({ error }),
    );
  }, []);

  if (!outcome) return meanwhile ?? <p class="quiet loading">Loading…</p>;
  if ("value" in outcome) return children?.(outcome.value);
  return ifFailed?.(outcome.error) || <Complaint>{messageOf(outcome.error)}</Complaint>;
}

interface PagedTableProps<Item> {
  readonly from: () => AsyncIterator<Item>;
  readonly headings: readonly string[];
  readonly ifEmpty: string;
  /** For items that have been deleted since they were loaded. */
  readonly isGone?: (item: Item) => boolean;
  readonly children: (item: Item, index: number) => VNode;
}

export function PagedTable<Item>(props: PagedTableProps<Item>): VNode {
  const [source] = useState(props.from);
  const [items, setItems] = useState<readonly Item[]>([]);
  const [progress, setProgress] = useState<"loading" | "more" | "done">("loading");
  const [complaint, setComplaint] = useState("");

  // One item beyond the page is held back, to know that there are more.
  async function loadPage(): Promise<void> {
    setProgress("loading");
    const loaded = [...items];
    const wanted = Math.max(items.length, 1) + PAGE_SIZE;
    try {
      while (loaded.length < wanted) {
        const next = await source.next();
        if (next.done) break;
        loaded.push(next.value);
      }
    } catch (error) {
      setComplaint(messageOf(error));
    }
    setItems(loaded);
    setProgress(loaded.length === wanted ? "more" : "done");
  }
  useEffect(() => void loadPage(), []);

  const onPage = progress === "done" ? items : items.slice(0, -1);
  const shown = onPage.filter((item) => !props.isGone?.(item));
  return (
    <>
      {shown.length > 0 && <Table headings={props.headings}>{shown.map(props.children)}</Table>}
      {progress === "loading" && <p class="quiet">Loading…</p>}
      {progress === "more" && <Button onClick={loadPage}>Show more</Button>}
      {progress === "done" && !shown.length && !complaint && <p class="quiet">{props.ifEmpty}</p>}
      <Complaint>{complaint}</Complaint>
    </>
  );
}
