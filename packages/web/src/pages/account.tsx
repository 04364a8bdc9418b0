import { hasCode, type Profile } from "@minesweeper/client";
import { PRESET_NAMES } from "@minesweeper/engine";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { deleteAccount, signOut, withCurrentName } from "../account.ts";
import { download } from "../files/download.ts";
import { notify } from "../notices.ts";
import { deleteLocalGamesOf } from "../play/local-games.ts";
import { go, links } from "../route.ts";
import { hasAccount, server, session, username } from "../server.ts";
import { Button } from "../ui/button.tsx";
import { confirmed } from "../ui/dialog.tsx";
import { type Fields, Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loading.tsx";
import { Password } from "../ui/password.tsx";
import { Table } from "../ui/table.tsx";
import { PRESET_TITLES, seconds } from "../wording.ts";
import { SignIn } from "./sign-in.tsx";

export function AccountPage({ thenGameId }: { readonly thenGameId?: string }): VNode {
  useLayoutEffect(() => {
    if (hasAccount.value && thenGameId) go(links.play(thenGameId), "replaceState");
  });

  return (
    <>
      {!hasAccount.value && (
        <SignIn>
          An account keeps your games and statistics, and opens the daily board and the
          leaderboards.
        </SignIn>
      )}
      {username.value && <Player />}
    </>
  );
}

function Player(): VNode {
  const isGuest = !hasAccount.value;
  return (
    <section class="card">
      <div class="filters">
        <h2 class="name">
          {isGuest && "Playing as a guest: "}
          <bdi>{username.value}</bdi>
        </h2>
        {/* A guest who signed out could never come back. */}
        {!isGuest && <Button onClick={signOut}>Sign out</Button>}
      </div>
      <h3>Statistics</h3>
      <Loaded from={() => withCurrentName(server.me())}>
        {(profile) => <Statistics {...profile} />}
      </Loaded>
      <p class="quiet">
        Games with a hint or the odds, practice games, and boards that were known beforehand are not
        counted. All are among your <a href={links.games}>saved games</a>.
      </p>
      <details>
        <summary>Change name</summary>
        <Form submit="Rename" onSubmit={rename}>
          <label>
            New name
            <input name="name" autocapitalize="none" required />
          </label>
        </Form>
      </details>
      {!isGuest && (
        <details>
          <summary>Change password</summary>
          <Form
            submit="Change"
            onSubmit={changePassword}
            ifUnanswered="If the old password is refused from now on, use the new one."
          >
            <Password name="password">Current password</Password>
            <Password name="newPassword" isNew>
              New password
            </Password>
          </Form>
        </details>
      )}
      <details>
        <summary>Your data</summary>
        <Form submit="Download" onSubmit={downloadData}>
          <p>One file with your profile, your standings, and every game with its moves.</p>
        </Form>
      </details>
      {!isGuest && (
        <details>
          <summary>Other devices</summary>
          <Form submit="Sign them out" onSubmit={signOutOthers}>
            <p>This browser stays signed in.</p>
          </Form>
        </details>
      )}
      <details>
        <summary>Delete account</summary>
        <Form
          submit="Delete account"
          onSubmit={deleteIfConfirmed}
          ifUnanswered="Reload the page: if you are still signed in, it did not."
        >
          {!isGuest && <Password name="password">Your password</Password>}
        </Form>
      </details>
    </section>
  );
}

function Statistics({ stats, importedStats }: Profile): VNode {
  return (
    <>
      <ByPreset stats={stats} />
      {PRESET_NAMES.some((preset) => importedStats[preset].played > 0) && (
        <>
          <h3>Imported games</h3>
          <ByPreset stats={importedStats} />
        </>
      )}
    </>
  );
}

function ByPreset({ stats }: Pick<Profile, "stats">): VNode {
  return (
    <Table headings={["Board", "Won", "Best time", "Average", "Streak"]}>
      {PRESET_NAMES.map((preset) => {
        const { played, won, bestMs, averageMs, streak, bestStreak } = stats[preset];
        return (
          <tr key={preset}>
            <th scope="row">{PRESET_TITLES[preset]}</th>
            <td>{played ? `${won} of ${played} (${Math.round((100 * won) / played)}%)` : won}</td>
            <td>{bestMs === null ? "–" : seconds(bestMs)}</td>
            <td>{averageMs === null ? "–" : seconds(averageMs)}</td>
            <td>{bestStreak > streak ? `${streak} (best ${bestStreak})` : streak}</td>
          </tr>
        );
      })}
    </Table>
  );
}

async function rename(field: Fields): Promise<void> {
  const { username } = await withCurrentName(server.rename(field("name")));
  notify(`Your name is now ${username}.`);
}

async function downloadData(): Promise<void> {
  download(new File([JSON.stringify(await server.exportMe())], "minesweeper-data.json"));
}

async function signOutOthers(): Promise<void> {
  await server.signOutOthers();
  notify("Other devices are signed out.");
}

async function changePassword(field: Fields): Promise<void> {
  await server.changePassword(field("password"), field("newPassword")).catch(blamePassword);
  notify("Your password is changed, and other devices are signed out.");
}

async function deleteIfConfirmed(field: Fields): Promise<void> {
  const isSure = await confirmed({
    title: "Delete your account?",
    detail: "Your games, statistics and rankings go with it. This cannot be undone.",
    yes: "Delete for good",
  });
  if (!isSure) return;
  const playerId = session.value?.playerId;
  await deleteAccount(field("password") || undefined).catch(blamePassword);
  if (playerId) deleteLocalGamesOf(playerId);
  notify("Your account is deleted.");
}

/** The server's words speak of a username too, which these forms do not have. */
function blamePassword(error: unknown): never {
  throw hasCode(error, "wrong_credentials")
    ? new Error("That is not your current password.")
    : error;
}
