import { percent } from "@minesweeper/board/strings";
import type { Member, RoundStanding } from "@minesweeper/client";
import type { VNode } from "preact";
import { links } from "../route.ts";
import { counted, seconds } from "../wording.ts";
import type { Visit } from "./visit.ts";

const ORDINALS: Readonly<Record<string, string>> = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });

/** How many fit under the board on a phone. More players go into further columns. */
const ROWS = 4;

export function ordinal(place: number): string {
  return `${place}${ORDINALS[ORDINAL_RULES.select(place)]}`;
}

/** Who is there, and how far each has got. The order changes only when a race is over. */
export function Roster({ visit }: { readonly visit: Visit }): VNode {
  const { members, round } = visit.state.value;
  const standings = round?.standings ?? [];
  const people = new Map([...standings, ...members].map((one) => [one.playerId, one.username]));
  return (
    <ol
      class="roster"
      aria-label="Players"
      data-columns={Math.min(4, Math.ceil(people.size / ROWS))}
    >
      {[...people].map(([id, name]) => (
        <Entry
          key={id}
          visit={visit}
          playerId={id}
          name={name}
          member={members.find(({ playerId }) => playerId === id)}
          standing={standings.find(({ playerId }) => playerId === id)}
        />
      ))}
    </ol>
  );
}

interface EntryProps {
  readonly visit: Visit;
  readonly playerId: string;
  readonly name: string;
  readonly member: Member | undefined;
  readonly standing: RoundStanding | undefined;
}

function Entry({ visit, playerId, name, member, standing }: EntryProps): VNode {
  const { mode, gameConfig, host, standIn, round } = visit.state.value;
  const isMe = playerId === visit.room.playerId;
  // Without a socket of its own, the page has reason to think that the server has none.
  const isAway = member && !member.online && !isMe && visit.status.value === "live";
  const notes = [
    isMe && "you",
    playerId === host && "host",
    playerId === standIn && "stands in",
    member ? isAway && "away" : "left",
    round && !standing && "plays next round",
    member && member.wins > 0 && counted(member.wins, "win"),
  ];
  return (
    <li
      aria-current={isMe}
      style={{ "--player": `var(--mines-player-${visit.colourOf(playerId)})` }}
    >
      <span class="who">
        {standing?.place && `${ordinal(standing.place)} `}
        <bdi>{name}</bdi>
      </span>{" "}
      <span class="notes quiet">{notes.filter(Boolean).join(", ")}</span>{" "}
      {standing && (
        <>
          <span class="score">
            {mode === "race"
              ? raceScore(standing, gameConfig.lives)
              : `${percent(standing.progress)}%`}{" "}
            {standing.gameId && (
              <a href={links.review(standing.gameId)} aria-label={`Replay of ${name}`}>
                Replay
              </a>
            )}
          </span>
          <progress value={standing.progress} aria-label={`Opened by ${name}`} />
        </>
      )}
    </li>
  );
}

function raceScore(standing: RoundStanding, lives = 1): string {
  const { status, progress, elapsedMs, livesLeft = lives } = standing;
  const score =
    status === "won"
      ? seconds(elapsedMs)
      : `${status === "lost" ? "out at " : ""}${percent(progress)}%`;
  const lost = lives - livesLeft;
  const isTold = lives > 1 && (lost > 0 || status === "won");
  return isTold ? `${score}, ${lost} ${lost === 1 ? "life" : "lives"} lost` : score;
}
