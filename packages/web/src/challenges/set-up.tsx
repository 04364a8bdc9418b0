import type { NewChallenge } from "@minesweeper/client";
import { MAX_TRIES } from "@minesweeper/contract/limits";
import { type Difficulty, PRESET_NAMES, type Preset, presetOf } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { boardSize } from "../preferences.ts";
import { server } from "../server.ts";
import { type Fields, Form } from "../ui/form.tsx";
import { Select } from "../ui/select.tsx";
import { SizeFields, sizeIn } from "../ui/size-fields.tsx";
import { PRESET_TITLES } from "../wording.ts";
import { announce } from "./challenges.ts";

const SIZES = {
  ...Object.fromEntries(PRESET_NAMES.map((name) => [PRESET_TITLES[name], name])),
  Custom: "custom",
};
const LOGIC = {
  "May need guesses": "",
  "No guessing": "any",
  "No guessing, easy": "easy",
  "No guessing, medium": "medium",
  "No guessing, hard": "hard",
};

export function SetUp(): VNode {
  const [size, setSize] = useState<string>(presetOf(boardSize.value) ?? "custom");
  const [logic, setLogic] = useState("");

  async function make(field: Fields): Promise<void> {
    const settings: NewChallenge = {
      ...(size === "custom" ? sizeIn(field) : { preset: size as Preset }),
      noGuess: logic !== "",
      difficulty: logic === "" || logic === "any" ? undefined : (logic as Difficulty),
      boards: Number(field("boards")),
      ...termsIn(field),
    };
    await announce(await server.createChallenge(settings), "replaceState");
  }

  return (
    <section class="card narrow">
      <h2>Set up a contest</h2>
      <Form submit="Make the link" onSubmit={make} ifUnanswered="Look for it under Challenges.">
        <Select label="Board" options={SIZES} value={size} onChange={setSize} />
        {size === "custom" && <SizeFields {...boardSize.value} />}
        <Select label="Logic" options={LOGIC} value={logic} onChange={setLogic} />
        <label>
          Number of boards
          <input type="number" name="boards" defaultValue="1" required />
        </label>
        <TermFields tries={1} ifNoClose="it is in a week" />
      </Form>
    </section>
  );
}

interface TermProps {
  readonly tries: number;
  readonly ifNoClose: string;
}

/** What a contest and a set of levels both take beside their boards. */
export function TermFields({ tries, ifNoClose }: TermProps): VNode {
  return (
    <>
      <label>
        Title
        <input name="title" autocomplete="off" />
      </label>
      <label>
        Tries at each
        <input
          type="number"
          name="tries"
          defaultValue={String(tries)}
          min={1}
          max={MAX_TRIES}
          required
        />
      </label>
      <label>
        Closing time
        <input type="datetime-local" name="closesAt" aria-describedby="closing-note" />
      </label>
      <small id="closing-note" class="quiet">
        In your own time zone. Left empty, {ifNoClose}.
      </small>
      <label>
        Entrants
        <textarea name="players" rows={3} autocapitalize="none" aria-describedby="entrants-note" />
      </label>
      <small id="entrants-note" class="quiet">
        Usernames, parted by commas or lines, with your own if you play too. Left empty, anyone who
        has the link may play.
      </small>
    </>
  );
}

export function termsIn(
  field: Fields,
): Pick<NewChallenge, "title" | "tries" | "closesAt" | "players"> {
  return {
    title: field("title"),
    tries: Number(field("tries")),
    players: field("players").match(/[^\s,;]+/g) ?? undefined,
    ...(field("closesAt") && { closesAt: new Date(field("closesAt")) }),
  };
}
