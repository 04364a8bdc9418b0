import type { Mode, NewRoom } from "@minesweeper/client";
import { type GameConfig, PRESET_NAMES, PRESETS, presetOf } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/checkbox.tsx";
import { Form } from "../ui/form.tsx";
import { Select } from "../ui/select.tsx";
import { counted, PRESET_TITLES } from "../wording.ts";

export const MODE_TITLES: Readonly<Record<Mode, string>> = { coop: "Co-op", race: "Race" };

export function ruleOf(mode: Mode, lives = 1): string {
  if (mode === "coop") return "Everyone plays one board together.";
  return lives > 1
    ? "Whoever clears the board with the fewest lives lost wins. Time breaks a tie."
    : "Everyone gets the same board, and the first to clear it wins.";
}

interface RoundFormProps {
  /** What is chosen at first. */
  readonly mode: Mode;
  readonly config: GameConfig;
  readonly submit: string;
  readonly onSubmit: (settings: Exclude<NewRoom, { gameId: string }>) => Promise<void>;
}

export function RoundForm({ config, submit, onSubmit, ...initial }: RoundFormProps): VNode {
  const { width, height, mines, difficulty } = config;
  const [mode, setMode] = useState(initial.mode);
  const [board, setBoard] = useState<string>(presetOf(config) ?? "custom");
  const [lives, setLives] = useState(String(config.lives ?? 1));
  const [noGuess, setNoGuess] = useState(config.noGuess);

  const boards = Object.fromEntries(
    PRESET_NAMES.map((name): string[] => [PRESET_TITLES[name], name]),
  );
  if (!presetOf(config)) boards[`${width}×${height}, ${counted(mines, "mine")}`] = "custom";
  const liveCounts = [1, 3, 5, config.lives ?? 1].map((count) => [count, String(count)]);

  function send(): Promise<void> {
    const preset = PRESET_NAMES.find((name) => name === board);
    const size = preset ? PRESETS[preset] : { width, height, mines };
    const logic = { noGuess, difficulty: noGuess ? difficulty : undefined };
    return onSubmit({ mode, ...size, ...logic, lives: Number(lives) });
  }

  return (
    <Form submit={submit} onSubmit={send}>
      <div class="segments">
        {(["coop", "race"] as const).map((name) => (
          <Button key={name} pressed={mode === name} onClick={() => setMode(name)}>
            {MODE_TITLES[name]}
          </Button>
        ))}
      </div>
      <p class="quiet rule">{ruleOf(mode, Number(lives))}</p>
      <div class="choices">
        <Select label="Board" options={boards} value={board} onChange={setBoard} />
        <Select
          label="Lives"
          options={Object.fromEntries(liveCounts)}
          value={lives}
          onChange={setLives}
        />
        <Checkbox checked={noGuess} onChange={setNoGuess}>
          No guessing
        </Checkbox>
      </div>
    </Form>
  );
}
