import {
  type Difficulty,
  type GameConfig,
  PRESET_NAMES,
  PRESETS,
  presetOf,
} from "@minesweeper/engine";
import { checkNoGuess } from "@minesweeper/solver/no-guess";
import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { challengeFriend } from "../challenges/friends.tsx";
import { OpenBoard, PasteBoard } from "../files/open.tsx";
import { notify } from "../notices.ts";
import { difficulty, noGuess, practice } from "../preferences.ts";
import { go, links } from "../route.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/checkbox.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { type Fields, Form } from "../ui/form.tsx";
import { Select } from "../ui/select.tsx";
import { SizeFields, sizeIn } from "../ui/size-fields.tsx";
import { PRESET_TITLES } from "../wording.ts";
import { playSize } from "./current-game.ts";
import type { ShownGame } from "./shown-game.ts";

const GRADES = { Any: "any", Easy: "easy", Medium: "medium", Hard: "hard" } as const;

/** A large screen shows the levels beside the board. All the choices are in a dialog. */
export function BoardPicker({ shown }: { readonly shown: ShownGame }): VNode {
  const [dialog, setDialog] = useState<"boards" | "custom">();
  const close = (): void => setDialog(undefined);
  const choosing = { shown, onCustom: () => setDialog("custom"), onChosen: close };
  return (
    <>
      <Button class="boards tool" icon="boards" onClick={() => setDialog("boards")}>
        Boards
      </Button>
      <div class="levels segments">
        <Levels {...choosing} />
        <Button class="plain" onClick={() => setDialog("boards")}>
          More…
        </Button>
      </div>
      {dialog === "boards" && (
        <Dialog key={dialog} title="Choose a board" onClose={close}>
          <div class="levels segments">
            <Levels {...choosing} />
          </div>
          <Options shown={shown} onChosen={close} />
        </Dialog>
      )}
      {dialog === "custom" && (
        <Dialog key={dialog} title="Custom board" onClose={close}>
          <CustomForm config={shown.config} onChosen={close} />
        </Dialog>
      )}
    </>
  );
}

interface ChoiceProps {
  readonly shown: ShownGame;
  readonly onChosen: () => void;
}

function Levels({
  shown,
  onCustom,
  onChosen,
}: ChoiceProps & { readonly onCustom: () => void }): VNode {
  const kind = shown.isDaily.value ? "daily" : (presetOf(shown.config) ?? "custom");
  return (
    <>
      {PRESET_NAMES.map((name) => (
        <Button
          key={name}
          pressed={kind === name}
          onClick={() => {
            playSize(PRESETS[name]);
            onChosen();
          }}
        >
          {PRESET_TITLES[name]}
        </Button>
      ))}
      <Button pressed={kind === "custom"} onClick={onCustom}>
        Custom
      </Button>
      <Button pressed={kind === "daily"} onClick={() => go(links.daily)}>
        Daily
      </Button>
    </>
  );
}

const FROM_NEXT_BOARD = "That holds from your next board on.";

function Options({ shown, onChosen }: ChoiceProps): VNode {
  function setLogic(wanted: boolean, grade = difficulty.value): void {
    batch(() => {
      noGuess.value = wanted;
      difficulty.value = grade;
    });
    if (!shown.isBlank.value || shown.layout) notify(FROM_NEXT_BOARD);
  }

  function setPractice(wanted: boolean): void {
    practice.value = wanted;
    if (!shown.isBlank.value) notify(FROM_NEXT_BOARD);
  }

  return (
    <>
      <div class="options">
        <Checkbox checked={noGuess.value} onChange={setLogic}>
          No guessing
        </Checkbox>
        <Select
          label="Logic"
          options={GRADES}
          value={noGuess.value ? difficulty.value : "any"}
          onChange={(grade) => setLogic(noGuess.value || grade !== "any", grade as Difficulty)}
        />
        <Checkbox checked={practice.value} onChange={setPractice}>
          Practice
        </Checkbox>
      </div>
      <div class="sources">
        <Button
          onClick={() => {
            onChosen();
            challengeFriend(shown.config);
          }}
        >
          Challenge a friend
        </Button>
        <OpenBoard onChosen={onChosen} />
        <PasteBoard onChosen={onChosen} />
      </div>
    </>
  );
}

interface CustomFormProps {
  readonly config: GameConfig;
  readonly onChosen: () => void;
}

function CustomForm({ config, onChosen }: CustomFormProps): VNode {
  const [wantsNoGuess, setWantsNoGuess] = useState(noGuess.value);

  function start(field: Fields): void {
    const size = sizeIn(field);
    if (wantsNoGuess) checkNoGuess({ ...size, firstClick: "opening", noGuess: true });
    batch(() => {
      noGuess.value = wantsNoGuess;
      playSize(size);
    });
    onChosen();
  }

  return (
    <Form submit="Start" onSubmit={start}>
      <SizeFields {...config} />
      <Checkbox checked={wantsNoGuess} onChange={setWantsNoGuess}>
        No guessing
      </Checkbox>
    </Form>
  );
}
