// The first rows of a list that changes as others play, kept up to date while the challenge is open.
import type { Challenge } from "@minesweeper/client";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { usePoll } from "../poll.ts";
import { Button } from "../ui/button.tsx";
import { Complaint } from "../ui/form.tsx";
import { PAGE_SIZE } from "../ui/loading.tsx";

interface Live<Row, Extra> {
  /** Nothing until they have first been loaded. */
  readonly rows?: readonly Row[];
  readonly extra?: Extra;
  /** What goes below the rows: the way to more of them, or why there are none. */
  readonly footer: VNode;
  reload(): void;
}

/** `extraFor` loads what else is needed to show those rows. */
export function useLive<Row, Extra>(
  challenge: Challenge,
  from: (options: { readonly pageSize: number }) => AsyncIterable<Row>,
  extraFor: (rows: readonly Row[]) => Promise<Extra>,
): Live<Row, Extra> {
  const [loaded, setLoaded] = useState<{ rows: Row[]; extra: Extra; hasMore: boolean }>();
  const [complaint, setComplaint] = useState("");
  const wanted = useRef(PAGE_SIZE);
  const loads = useRef(0);

  async function load(): Promise<void> {
    const [thisLoad, count] = [++loads.current, wanted.current];
    const found: Row[] = [];
    // One row beyond those wanted tells that there are more.
    for await (const row of from({ pageSize: Math.min(count + 1, 100) })) {
      if (found.push(row) > count) break;
    }
    const rows = found.slice(0, count);
    const extra = await extraFor(rows);
    if (thisLoad !== loads.current) return;
    setLoaded({ rows, extra, hasMore: found.length > count });
    setComplaint("");
  }

  const reload = (): void => void load().catch((error) => setComplaint(messageOf(error)));
  useEffect(reload, []);
  // The details go first, so that the rows shown after the close are the final ones.
  usePoll(!challenge.details.closed, () => challenge.refresh().then(load));

  function showMore(): void {
    wanted.current += PAGE_SIZE;
    reload();
  }

  const footer = (
    <>
      {!loaded && !complaint && <p class="quiet">Loading…</p>}
      {loaded?.hasMore && <Button onClick={showMore}>Show more</Button>}
      <Complaint>{complaint}</Complaint>
    </>
  );
  return { ...loaded, footer, reload };
}
