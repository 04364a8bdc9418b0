import type { VNode } from "preact";
import { Table } from "../ui/table.tsx";

const MOVES = [
  ["Open", "Click", "Tap", "Enter or Space"],
  ["Flag or unflag", "Right click, or Ctrl and click", "Hold, then let go", "F"],
  ["Chord", "Click a number; middle or both buttons", "Tap a number", "Enter on a number"],
  ["Get around", "Wheel", "Drag", "Arrows, Home, End, Page Up, Page Down"],
  ["Zoom", "Ctrl and wheel", "Pinch", "Z"],
  ["Take back a press", "Let go off the board", "Slide away", "–"],
] as const;

const BUTTONS = [
  ["The face", "Starts a new game. The one that you leave stays under Games.", "N or F2"],
  ["Flag", "Makes a tap or click flag, and holding a finger open.", "–"],
  ["Hint", "Rings the best cell to open, and says why.", "H"],
  ["Odds", "Shows the chance of a mine on each cell beside a number.", "O"],
  ["Pause", "Stops the clock and hides the board.", "P"],
  ["Resign", "Ends the game as a loss.", "–"],
  ["Zoom", "Enlarges the cells, or fits the board again.", "Z"],
  ["Play together", "Opens a room, where friends share your board or race you on a new one.", "–"],
  ["Custom", "Deals a board of any size.", "–"],
  ["Daily", "Opens the day's board, the same for all. Each account has one try.", "–"],
  ["More…, Boards", "Has the choices below, down to Paste.", "–"],
  [
    "Challenge a friend",
    "Makes a link to one hidden board, with a seat and one try for each.",
    "–",
  ],
  ["No guessing", "Deals boards that logic alone can clear.", "–"],
  ["Logic", "Grades those boards: Easy needs one number at a time, Medium two, Hard more.", "–"],
  ["Practice", "Plays on after a mine, and says whether it was a mistake or bad luck.", "–"],
  [
    "Open file",
    "Plays a board from text or MBF, shows a replay (AVF, RMV, EVF, MVF, RAWVF), or analyses a .mine position. A file can be dropped on the page too.",
    "–",
  ],
  ["Paste", "The same for text, a board link or a game id of Simon Tatham's Mines.", "Ctrl and V"],
  [
    "Replay, Retry, Save",
    "After a game: watch it, play its board again, or keep the board as a file.",
    "–",
  ],
  [
    "Next risk, Analyse",
    "In a replay: go to the next guess or needless risk, or study a move.",
    "–",
  ],
  [
    "Try it, Keep",
    "In a replay: play its board, or put a file's game among your own. No name from the file is sent.",
    "–",
  ],
] as const;

const FIGURES = [
  [
    "3BV",
    "The fewest clicks that clear the board without chords. After a loss, how many of them you had made.",
  ],
  ["3BV/s", "Your speed: the 3BV that you cleared, over the time."],
  ["Clicks", "All of them: flags, chords and those that did nothing."],
  [
    "IOE",
    "Your efficiency: the 3BV that you cleared, over your clicks. Only chords can take it above 1.",
  ],
  [
    "ZiNi",
    "The clicks that the board takes with flags and chords, for a program that knows the mines and always picks the chord that saves most.",
  ],
  [
    "Clicks/ZiNi",
    "Your clicks on a cleared board, over its ZiNi. Lower is better, and 1 matches that program.",
  ],
] as const;

export function HelpPage(): VNode {
  return (
    <section class="card">
      <h2>How to play</h2>
      <p>
        Open every cell that hides no mine. A number counts the mines in the eight cells around it.
        Once a number has that many flags around it, <em>chord</em> it to open the rest.
      </p>
      <Controls headings={["Move", "Mouse", "Touch", "Keyboard"]} rows={MOVES} />
      <Controls headings={["Button", "What it does", "Key"]} rows={BUTTONS} />
      <p>
        A hint, the odds, practice or a grade of logic take a game out of your statistics and off
        the leaderboards. A pause only keeps it off the leaderboards.
      </p>
      <p>
        With no connection, or with “Instant play” in Settings, a new game is played on this device.
        It joins your saved games later, and does not rank.
      </p>
      <Controls headings={["Figure", "What it means"]} rows={FIGURES} />
      <p class="quiet">
        Programs can play too: see the <a href="docs">API reference</a>.
      </p>
    </section>
  );
}

interface ControlsProps {
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

function Controls({ headings, rows }: ControlsProps): VNode {
  return (
    <Table headings={headings}>
      {rows.map(([name, ...cells]) => (
        <tr key={name}>
          <th scope="row">
            <strong>{name}</strong>
          </th>
          {cells.map((cell) => (
            <td key={cell}>{cell}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
