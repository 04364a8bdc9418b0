import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";

interface DialogProps {
  readonly title: string;
  /** Called for Escape, the close button and a click beside the dialog. */
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  // A text selection that ends beside the dialog makes a click there too.
  const wasPressedBeside = useRef(false);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing gives the focus back to what had it, which mere removal does not.
    return () => dialog?.close();
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the key for it.
    <dialog
      ref={element}
      aria-label={title}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
      onPointerDown={({ target, currentTarget }) =>
        (wasPressedBeside.current = target === currentTarget)
      }
      onClick={({ target, currentTarget }) =>
        target === currentTarget && wasPressedBeside.current && onClose()
      }
    >
      <div>
        <h2>{title}</h2>
        {children}
        <Button class="plain close" icon="close" label="Close" onClick={onClose} />
      </div>
    </dialog>
  );
}

interface Asked {
  readonly title: string;
  readonly detail: string;
  /** The words on the button that agrees. */
  readonly yes: string;
}

const question = signal<(Asked & { answer(agreed: boolean): void }) | null>(null);

/** Asks before something that cannot be undone. */
export function confirmed(asked: Asked): Promise<boolean> {
  return new Promise((resolve) => {
    question.value = {
      ...asked,
      answer(agreed) {
        question.value = null;
        resolve(agreed);
      },
    };
  });
}

export function Question(): VNode | null {
  if (!question.value) return null;
  const { title, detail, yes, answer } = question.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{detail}</p>
      <div class="actions">
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button class="danger" onClick={() => answer(true)}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}
