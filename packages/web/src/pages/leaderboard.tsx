import type { LeaderboardEntry } from "@minesweeper/client";
import { MAX_EXACT_RANK } from "@minesweeper/contract/limits";
import { PRESET_NAMES } from "@minesweeper/engine";
import type { VNode } from "preact";
import { DAY_MS, dailyBoard, nextDailyAt } from "../daily.ts";
import { go, links } from "../route.ts";
import { hasAccount, server, session } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/checkbox.tsx";
import { Loaded, PagedTable } from "../ui/loading.tsx";
import { Select } from "../ui/select.tsx";
import { dateOf, PRESET_TITLES, seconds, timeOfDay } from "../wording.ts";

const DAILY = "daily-";

interface Choice {
  readonly board: string;
  readonly isWeekly: boolean;
}

export function LeaderboardPage({ board, isWeekly: wantsWeek }: Choice): VNode {
  const shown = {
    base: board.replace(/(-no-flag)?(-bot)?$/, ""),
    noFlag: /-no-flag(-bot)?$/.test(board),
    bots: board.endsWith("-bot"),
    weekly: wantsWeek,
  };
  const isDaily = board.startsWith(DAILY);
  const isWeekly = wantsWeek && !isDaily;

  function show(change: Partial<typeof shown>): void {
    const { base, noFlag, bots, weekly } = { ...shown, ...change };
    const name = `${base}${noFlag ? "-no-flag" : ""}${bots ? "-bot" : ""}`;
    go(links.leaderboard(name, weekly), "replaceState");
  }

  return (
    <section class="card">
      <h2>Leaderboard</h2>
      <div class="filters">
        <Select
          label="Board"
          options={boardsWith(shown.base)}
          value={shown.base}
          onChange={(base) => show({ base })}
        />
        {isDaily ? (
          <label class="inline">
            Day
            <input
              type="date"
              value={shown.base.slice(DAILY.length)}
              min="2000-01-01"
              max={dailyBoard(Date.now()).slice(DAILY.length)}
              // A date that is half typed is none, or lies in the first century.
              onChange={({ currentTarget: { value, validity } }) =>
                value && validity.valid && show({ base: DAILY + value })
              }
            />
          </label>
        ) : (
          <div class="segments">
            <Button pressed={isWeekly} onClick={() => show({ weekly: true })}>
              This week
            </Button>
            <Button pressed={!isWeekly} onClick={() => show({ weekly: false })}>
              All time
            </Button>
          </div>
        )}
        <Checkbox checked={shown.noFlag} onChange={(noFlag) => show({ noFlag })}>
          No flags
        </Checkbox>
        <Checkbox checked={shown.bots} onChange={(bots) => show({ bots })}>
          Bots
        </Checkbox>
      </div>
      <Standings key={`${board} ${isWeekly}`} board={board} isWeekly={isWeekly} />
    </section>
  );
}

function Standings({ board, isWeekly }: Choice): VNode {
  const week = isWeekly ? "current" : undefined;
  const isDaily = board.startsWith(DAILY);
  // A replay would give today's board away.
  const isSecret = board.startsWith(dailyBoard(Date.now()));
  return (
    <>
      {hasAccount.value && (
        <Loaded from={() => server.myBest(board, { week })}>
          {(mine) => <Mine mine={mine} isWeekly={isWeekly} />}
        </Loaded>
      )}
      <PagedTable
        from={() => server.leaderboard(board, { week, pageSize: 100 })}
        headings={["Rank", "Player", "Time", "3BV", "3BV/s", "Replay"]}
        ifEmpty={`Nobody has won here ${isWeekly ? "this week" : "yet"}.`}
      >
        {(entry) => <Entry key={entry.replayId} {...entry} isDaily={isDaily} isSecret={isSecret} />}
      </PagedTable>
      {!hasAccount.value && (
        <p class="quiet">
          <a href={links.account}>Sign in</a> and win without a hint or a pause to be listed.
        </p>
      )}
      {isWeekly && <p class="quiet">A week begins on Monday, at midnight UTC.</p>}
      {isDaily && (
        <p class="quiet">
          Daily boards are dated in UTC, so the day turns at {timeOfDay(nextDailyAt())} your time.
        </p>
      )}
    </>
  );
}

interface MineProps {
  readonly mine: LeaderboardEntry | null;
  readonly isWeekly: boolean;
}

function Mine({ mine, isWeekly }: MineProps): VNode {
  const where = isWeekly ? "here this week" : "here";
  if (!mine) return <p>You have no win {where} yet.</p>;
  return (
    <p>
      Your best {where} is {seconds(mine.elapsedMs)}, and your rank is{" "}
      <strong>{mine.rank?.toLocaleString() ?? `past ${MAX_EXACT_RANK.toLocaleString()}`}</strong>.
    </p>
  );
}

interface EntryProps extends LeaderboardEntry {
  readonly isDaily: boolean;
  readonly isSecret: boolean;
}

function Entry(entry: EntryProps): VNode {
  const { rank, playerId, username, elapsedMs, threeBV, replayId, wonAt, isDaily, isSecret } =
    entry;
  return (
    <tr aria-current={playerId === session.value?.playerId}>
      <td>{rank}</td>
      <td class="name">
        <bdi>{username}</bdi>
        {/* The date of a win on this device could be another than that of its daily board. */}
        <small>{isDaily ? timeOfDay(wonAt) : dateOf(wonAt)}</small>
      </td>
      <td class="unbroken">{seconds(elapsedMs)}</td>
      <td>{threeBV}</td>
      <td>{elapsedMs > 0 ? ((threeBV * 1000) / elapsedMs).toFixed(2) : "–"}</td>
      <td>
        {isSecret ? (
          `From ${timeOfDay(nextDailyAt())}`
        ) : (
          <a href={links.replay(replayId)} aria-label={`Watch ${username}`}>
            Watch
          </a>
        )}
      </td>
    </tr>
  );
}

/** The usual boards by their titles, and the one shown if it is of an earlier day. */
function boardsWith(shown: string): Record<string, string> {
  const boards: Record<string, string> = {};
  for (const preset of PRESET_NAMES) {
    boards[PRESET_TITLES[preset]] = preset;
    boards[`${PRESET_TITLES[preset]}, no-guess`] = `${preset}-no-guess`;
  }
  boards["Daily, current"] = dailyBoard(Date.now());
  boards["Daily, previous"] = dailyBoard(Date.now() - DAY_MS);
  const isOther = !Object.values(boards).includes(shown);
  boards["Daily, another day"] = isOther ? shown : dailyBoard(Date.now() - 2 * DAY_MS);
  return boards;
}
