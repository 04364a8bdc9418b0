// Any position, with its odds and its best move. Nothing here reaches the server.

import { type Rows, sizeOf, symbolAt, withSymbol } from "@minesweeper/board/cells";
import type { Gesture } from "@minesweeper/board/gesture";
import { plainKey } from "@minesweeper/board/keyboard";
import type { Point } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Findings, useFindings } from "../analyser/findings.ts";
import {
  allCovered,
  changePosition,
  earlierPositions,
  position,
  undo,
} from "../analyser/position.ts";
import { OpenBoard, PasteForm } from "../files/open.tsx";
import { Legend, Reason } from "../play/caption.tsx";
import { ZoomButton } from "../play/tools.tsx";
import { Board } from "../ui/board.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type Fields, Form } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { SizeFields, sizeIn } from "../ui/size-fields.tsx";

/** What a cell can be made into. The solver believes in a mine, but not in a flag. */
const SYMBOLS = [..."012345678.FX"];
const NAMES: Readonly<Record<string, string>> = { ".": "Covered", F: "Flag", X: "Known mine" };

export function AnalyserPage(): VNode {
  const { mines, rows } = position.value;
  const findings = useFindings(position.value);
  const [chosen, choose] = useState("1");
  const [dialog, setDialog] = useState<"open" | "new">();
  const close = (): void => setDialog(undefined);

  function edit(gesture: Gesture, point: Point): void {
    if (gesture === "chord") return;
    const wanted = gesture === "open" ? chosen : "F";
    const symbol = symbolAt(rows, point) === wanted ? "." : wanted;
    changePosition({ mines, rows: withSymbol(rows, [point], symbol) });
  }

  function chooseByKey(event: KeyboardEvent): void {
    const key = plainKey(event).toUpperCase();
    if (key !== "F" && SYMBOLS.includes(key)) choose(key);
  }

  function startAfresh(field: Fields): void {
    changePosition(allCovered(sizeIn(field)));
    close();
  }

  return (
    <section class="stage analyser" aria-label="Analyser">
      <div class="gauges">
        <label class="gauge mines">
          Mines
          <input
            type="number"
            min={1}
            value={mines || ""}
            onInput={({ currentTarget }) =>
              changePosition({ mines: Number(currentTarget.value), rows })
            }
          />
        </label>
        <h2>Analyser</h2>
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the board within. */}
      <div class="field" onKeyDown={chooseByKey}>
        <Board
          rows={rows}
          pins={(findings?.hint ?? findings?.complaint)?.pins}
          keepsView
          clickChords
          chances={findings?.odds?.chances}
          onGesture={edit}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long reason scrolls. */}
      <div class="caption" tabIndex={0}>
        <fieldset class="segments" aria-label="What a click writes">
          {SYMBOLS.map((symbol) => (
            <Button
              key={symbol}
              label={NAMES[symbol]}
              pressed={symbol === chosen}
              onClick={() => choose(symbol)}
            >
              {{ ".": "■", F: <Icon name="flag" />, X: "✱" }[symbol] ?? symbol}
            </Button>
          ))}
        </fieldset>
        <div role="status" aria-label="Advice">
          {findings ? <Words findings={findings} rows={rows} /> : <p class="quiet">Solving…</p>}
        </div>
      </div>
      <div class="tools">
        <Button icon="open" onClick={() => setDialog("open")}>
          Open
        </Button>
        <Button icon="plus" onClick={() => setDialog("new")}>
          New
        </Button>
        <Button icon="again" disabled={earlierPositions.value.length === 0} onClick={undo}>
          Undo
        </Button>
        <ZoomButton />
      </div>
      {dialog === "open" && (
        <Dialog title="Open a position" onClose={close}>
          <p>
            Its first line is like 30x16x99. Its rows have numbers, H for covered, F for a flag and
            X for a known mine.
          </p>
          <PasteForm onChosen={close} />
          <OpenBoard onChosen={close} />
        </Dialog>
      )}
      {dialog === "new" && (
        <Dialog title="New position" onClose={close}>
          <Form submit="Start" onSubmit={startAfresh}>
            <SizeFields {...sizeOf(rows)} mines={mines} />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

function Words({ findings, rows }: { readonly findings: Findings; readonly rows: Rows }): VNode {
  const { odds, hint, complaint } = findings;
  if (complaint) {
    return (
      <p class="complaint">
        {complaint.phrases.map((phrase) =>
          typeof phrase === "string" ? phrase : <b>{phrase.letter}</b>,
        )}
      </p>
    );
  }
  if (!/\d/.test(rows.join(""))) {
    return (
      <p>
        Choose a number above and press a cell to write it, or open a position.{" "}
        {hint && <Reason hint={hint} rows={rows} />}
      </p>
    );
  }
  return (
    <>
      <p>{hint ? <Reason hint={hint} rows={rows} /> : "Only mines are left."}</p>
      <div class="quiet">
        <Legend odds={odds} />
      </div>
    </>
  );
}
