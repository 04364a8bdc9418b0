// The page on which an organiser makes a challenge of their own boards.
import { MAX_TITLE_LENGTH } from "@minesweeper/contract/limits";
import { parseLayout } from "@minesweeper/engine";
import type { TargetedEvent, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { server } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Complaint, type Fields, Form } from "../ui/form.tsx";
import { counted } from "../wording.ts";
import { announce } from "./challenges.ts";
import { addFiles, addText, type Draft, drafts, reading, refusals } from "./level-drafts.ts";
import { TermFields, termsIn } from "./set-up.tsx";

const WARNINGS = {
  needed: "Needs a guess: logic cannot finish it from its start.",
  unknown: "May need a guess: it is too hard to check.",
};

export function SetUpLevels(): VNode {
  useEffect(takeDrops, []);
  const levels = drafts.value;
  const guesses = levels.filter(({ guess }) => guess !== "none").length;

  async function make(field: Fields): Promise<void> {
    if (reading.value > 0) throw new Error("Wait until all the boards have been read.");
    if (drafts.value.length === 0) throw new Error("Add at least one board first.");
    const challenge = await server.createChallenge({
      closesAt: "never",
      ...termsIn(field),
      levels: drafts.value.map(({ layout, start, title }) => ({ layout, start, title })),
    });
    drafts.value = [];
    refusals.value = [];
    await announce(challenge, "replaceState");
  }

  return (
    <section class="card">
      <h2>Make a set of levels</h2>
      <p>
        Choose or drop board files, or paste boards. The server keeps their mines from the players.
        A level starts at its <code>@</code>, or else at a safe cell that is chosen for it.
      </p>
      <label class="button">
        Add board files
        <input type="file" class="unseen" multiple onChange={onChosen} />
      </label>
      <details>
        <summary>Paste boards</summary>
        <form onSubmit={onPasted}>
          <label>
            Rows or links, with a blank line between boards
            <textarea
              name="text"
              rows={8}
              wrap="off"
              autocapitalize="off"
              spellcheck={false}
              required
            />
          </label>
          <button type="submit">Add these</button>
        </form>
      </details>
      {refusals.value.map((refusal) => (
        <Complaint key={refusal}>{`Left out. ${refusal}`}</Complaint>
      ))}
      <h3 aria-live="polite">
        {counted(levels.length, "level")}
        {guesses > 0 && `, ${guesses} with a warning`}
        {reading.value > 0 && ". Reading…"}
      </h3>
      <ol class="drafts">
        {levels.map((level, index) => (
          <Row key={level.id} level={level} index={index} />
        ))}
      </ol>
      <Form submit="Make the link" onSubmit={make} ifUnanswered="Look for it under Challenges.">
        <TermFields tries={10} ifNoClose="it stays open" />
      </Form>
    </section>
  );
}

function onChosen({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
  addFiles(currentTarget.files ?? []);
  // Or choosing the same file again would not count as a change.
  currentTarget.value = "";
}

async function onPasted(event: TargetedEvent<HTMLFormElement>): Promise<void> {
  event.preventDefault();
  const form = event.currentTarget;
  if (reading.value > 0) return;
  await addText(String(new FormData(form).get("text")));
  // The text stays for as long as there is something to mend in it.
  if (refusals.value.length === 0) form.reset();
}

/** Anywhere else on the page, a dropped board is played. */
function takeDrops(): () => void {
  function onDrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    addFiles(event.dataTransfer.files);
  }
  document.addEventListener("drop", onDrop);
  return () => document.removeEventListener("drop", onDrop);
}

function Row({ level, index }: { readonly level: Draft; readonly index: number }): VNode {
  const { width, height, mines } = parseLayout(level.layout);
  const others = (): Draft[] => drafts.value.filter(({ id }) => id !== level.id);
  const put = (at: number, edited: Draft): void => {
    drafts.value = others().toSpliced(at, 0, edited);
  };
  const name = `level ${index + 1}`;
  return (
    <li>
      <b>{index + 1}</b>
      <Preview level={level} />
      <div>
        <input
          aria-label={`Title of ${name}`}
          placeholder="Title"
          value={level.title}
          maxLength={MAX_TITLE_LENGTH}
          onInput={(event) => put(index, { ...level, title: event.currentTarget.value })}
        />
        <small class="quiet">
          {width}×{height}, {counted(mines, "mine")}
        </small>
        {level.guess !== "none" && <small class="complaint">{WARNINGS[level.guess]}</small>}
      </div>
      <Button
        class="plain"
        label={`Move ${name} up`}
        disabled={index === 0}
        onClick={() => put(index - 1, level)}
      >
        ↑
      </Button>
      <Button
        class="plain"
        icon="trash"
        label={`Remove ${name}`}
        onClick={() => (drafts.value = others())}
      />
    </li>
  );
}

/** A pixel for each cell: the mines are dark, and the start is green. */
function Preview({ level: { layout, start } }: { readonly level: Draft }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    for (const [y, row] of layout.entries()) {
      for (const [x, cell] of [...row].entries()) {
        const isStart = x === start.x && y === start.y;
        pen.fillStyle = isStart ? "#22b45e" : cell === "*" ? "#1b2333" : "#cfd6e3";
        pen.fillRect(x, y, 1, 1);
      }
    }
  }, [layout]);
  return <canvas ref={canvas} width={layout[0]?.length} height={layout.length} />;
}
