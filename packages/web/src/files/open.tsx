// The ways to open a file: picked, dropped or pasted. A board is played, a position analysed and a
// replay shown.
import { checkFileSize } from "@minesweeper/files";
import type { TargetedEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import { analysePosition } from "../analyser/position.ts";
import { messageOf } from "../errors.ts";
import { dismiss, notify } from "../notices.ts";

import { playBoard } from "../play/current-game.ts";
import { showReplay } from "../replay/held.ts";
import { route } from "../route.ts";

import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type Fields, Form } from "../ui/form.tsx";
import { ask } from "../worker/ask.ts";

interface OpenProps {
  readonly onChosen?: () => void;
}

export function OpenBoard({ onChosen }: OpenProps): VNode {
  async function onChange({ currentTarget }: TargetedEvent<HTMLInputElement>): Promise<void> {
    await openOne(currentTarget.files);
    // Or choosing the same file again would not count as a change.
    currentTarget.value = "";
    onChosen?.();
  }

  return (
    <label class="button">
      Open file
      <input type="file" class="unseen" onChange={onChange} />
    </label>
  );
}

/** A phone has no key for pasting, so it needs a field to paste into. */
export function PasteBoard({ onChosen }: OpenProps): VNode {
  const [isOpen, setOpen] = useState(false);

  function done(): void {
    setOpen(false);
    onChosen?.();
  }

  return (
    <>
      <Button onClick={() => setOpen(true)}>Paste</Button>
      {isOpen && (
        <Dialog title="Paste a board" onClose={() => setOpen(false)}>
          <PasteForm onChosen={done} />
        </Dialog>
      )}
    </>
  );
}

export function PasteForm({ onChosen }: OpenProps): VNode {
  async function onSubmit(field: Fields): Promise<void> {
    await open(new File([field("text")], ""));
    onChosen?.();
  }

  return (
    <Form submit="Open" onSubmit={onSubmit}>
      <label>
        Rows, a position, a board link or a game id
        <textarea
          name="text"
          rows={5}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          required
        />
      </label>
    </Form>
  );
}

export function openDroppedAndPasted(): void {
  // Without this, the browser would leave the page to show the file.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openOne(event.dataTransfer.files);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const isForField = target instanceof Element && target.matches(TEXT_FIELDS);
    if (isForField || !clipboardData || !document.querySelector(".stage")) return;
    // A spreadsheet copies its cells as text and as a picture.
    const text = clipboardData.getData("text");
    openOne(text ? [new File([text], "")] : clipboardData.files);
  });
}

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=range], [type=file])";

let lastRefusal = "";

async function openOne(files: ArrayLike<File> | null): Promise<void> {
  const file = files?.[0];
  if (!file) return;
  dismiss(lastRefusal);
  if (files.length > 1) return notify("Open one file at a time.");
  try {
    await open(file);
  } catch (error) {
    lastRefusal = `Cannot open ${file.name || "what was pasted"}. ${messageOf(error)}`;
    notify(lastRefusal);
  }
}

async function open(file: File): Promise<void> {
  checkFileSize(file.size);
  const content = await ask("readFile", [new Uint8Array(await file.arrayBuffer()), file.name]);
  if ("replay" in content) return showReplay(content);
  if ("rows" in content) return analysePosition(content);

  if (content.fault) notify(`Only the board of this replay could be read. ${content.fault}`);
  if (route.value.page !== "analyser") return playBoard(content);
  analysePosition(await ask("positionOf", [content]));
  notify(
    content.start
      ? "That is a whole board, so it is shown after its first click."
      : "That is a whole board, so it is shown solved. Cover cells to make a position of it.",
  );
}
