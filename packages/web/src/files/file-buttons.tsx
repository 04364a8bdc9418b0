import type { Board } from "@minesweeper/files";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { report } from "../notices.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type BoardFormat, boardFile } from "./board-file.ts";
import { download } from "./download.ts";

export function SaveBoard({ board }: { readonly board: () => Promise<Board> }): VNode {
  const [isOpen, setOpen] = useState(false);

  function save(format: BoardFormat): void {
    setOpen(false);
    board()
      .then((saved) => download(boardFile(saved, format)))
      .catch(report);
  }

  return (
    <>
      <Button icon="save" onClick={() => setOpen(true)}>
        Save
      </Button>
      {isOpen && (
        <Dialog title="Save this board" onClose={() => setOpen(false)}>
          <p>
            “Open file” plays either kind. MBF also opens in other Minesweeper programs, but only
            text keeps the cell to start at.
          </p>
          <div class="actions">
            <Button onClick={() => save("txt")}>Save as text</Button>
            <Button onClick={() => save("mbf")}>Save as MBF</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
