import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { FriendsDialog } from "./challenges/friends.tsx";
import { leaderboardOf } from "./leaderboards.ts";
import { dismiss, notices } from "./notices.ts";
import { DailyPage, PlayPage } from "./pages/play.tsx";
import { currentGame } from "./play/current-game.ts";
import { lastRoomId } from "./rooms/visit.ts";
import { RoomMessage } from "./rooms/waiting.tsx";
import { links, type Route, route } from "./route.ts";
import { connection, hasAccount, onSignOut, overdue } from "./server.ts";
import { Button } from "./ui/button.tsx";
import { Dialog, Question } from "./ui/dialog.tsx";
import { lazy } from "./ui/lazy.tsx";

const ChallengePage = lazy(async () => (await import("./challenges/pages.tsx")).ChallengePage);
const ChallengesPage = lazy(async () => (await import("./challenges/pages.tsx")).ChallengesPage);
const AccountPage = lazy(async () => (await import("./pages/account.tsx")).AccountPage);
const AnalyserPage = lazy(async () => (await import("./pages/analyser.tsx")).AnalyserPage);
const GamesPage = lazy(async () => (await import("./pages/games.tsx")).GamesPage);
const HelpPage = lazy(async () => (await import("./pages/help.tsx")).HelpPage);
const LeaderboardPage = lazy(async () => (await import("./pages/leaderboard.tsx")).LeaderboardPage);
const ProgressPage = lazy(async () => (await import("./pages/progress.tsx")).ProgressPage);
const ReviewPage = lazy(async () => (await import("./pages/replay.tsx")).ReviewPage);
const RankedReplayPage = lazy(async () => (await import("./pages/replay.tsx")).RankedReplayPage);
const RoomPage = lazy(async () => (await import("./pages/room.tsx")).RoomPage);
const WatchPage = lazy(async () => (await import("./pages/room.tsx")).WatchPage);
const SettingsPage = lazy(async () => (await import("./pages/settings.tsx")).SettingsPage);

const TROUBLES = {
  lost: "Connection lost. Your moves are kept.",
  busy: "The server is busy. Trying again…",
  slow: "Waiting for the server…",
};

const signOuts = signal(0);
onSignOut(() => (signOuts.value = signOuts.peek() + 1));

export function App(): VNode {
  return (
    <>
      <Header />
      {/* What a page has loaded, or was refused, depends on who is signed in. */}
      <main key={`${signOuts.value} ${hasAccount.value}`} tabIndex={-1}>
        <Screen />
      </main>
      <Messages />
      <FriendsDialog />
      <Question />
    </>
  );
}

/** A fault in one screen leaves the others to go on with. */
function Screen(): VNode {
  const [fault, forgetFault] = useErrorBoundary((error) => reportError(error));
  useEffect(() => void (fault && forgetFault()), [route.value]);
  if (!fault) return pageOf(route.value);
  return (
    <section class="card narrow">
      <h2>This page could not be shown</h2>
      <p>Your games are kept.</p>
      <a href={links.games}>Go to your games</a>
    </section>
  );
}

function pageOf(at: Route): VNode {
  switch (at.page) {
    case "play":
      return <PlayPage gameId={at.gameId} />;
    case "daily":
      return <DailyPage />;
    case "review":
      return <ReviewPage key={at.gameId} gameId={at.gameId} />;
    case "replay":
      return <RankedReplayPage key={at.replayId} replayId={at.replayId} />;
    case "analyser":
      return <AnalyserPage />;
    case "games":
      return <GamesPage />;
    case "progress":
      return <ProgressPage />;
    case "leaderboard":
      return <LeaderboardPage board={at.board} isWeekly={at.isWeekly} />;
    case "challenges":
      return <ChallengesPage />;
    case "challenge":
      return <ChallengePage at={at} />;
    case "room":
      return <RoomPage roomId={at.id} />;
    case "watch":
      return <WatchPage watchId={at.id} />;
    case "settings":
      return <SettingsPage />;
    case "help":
      return <HelpPage />;
    case "account":
      return <AccountPage thenGameId={at.thenGameId} />;
  }
}

/** A small screen shows the menu button in place of the links. */
function Header(): VNode {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const close = (): void => setMenuOpen(false);
  useEffect(close, [route.value]);
  return (
    <header>
      <Button class="menu tool" icon="menu" onClick={() => setMenuOpen(true)}>
        Menu
      </Button>
      <h1>
        <a href={links.play()}>Minesweeper</a>
      </h1>
      <Links />
      {isMenuOpen && (
        <Dialog title="Menu" onClose={close}>
          <Links onFollow={close} />
        </Dialog>
      )}
    </header>
  );
}

function Links({ onFollow }: { readonly onFollow?: () => void }): VNode {
  const shown = currentGame.value;
  const gameId = "gameId" in route.value && route.value.gameId;
  const tabs = [
    { page: "play", title: "Play", href: links.play(shown?.game.value?.id) },
    ...(lastRoomId.value
      ? [{ page: "room", title: "Room", href: links.room(lastRoomId.value) }]
      : []),
    { page: "challenges", title: "Challenges", href: links.challenges },
    { page: "games", title: "Games", href: links.games },
    { page: "progress", title: "Progress", href: links.progress },
    {
      page: "leaderboard",
      title: "Leaderboard",
      href: links.leaderboard(shown ? leaderboardOf(shown.config, shown.game.value?.kind) : ""),
    },
    { page: "analyser", title: "Analyser", href: links.analyser },
    { page: "settings", title: "Settings", href: links.settings },
    { page: "help", title: "Help", href: links.help },
    hasAccount.value
      ? { page: "account", title: "Account", href: links.account }
      : {
          page: "account",
          title: "Sign in",
          href: gameId ? links.signInFor(gameId) : links.account,
        },
  ];
  return (
    <nav>
      {tabs.map(({ page, title, href }) => (
        <a
          key={page}
          href={href}
          aria-current={page === route.value.page && "page"}
          onClick={onFollow}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

function Messages(): VNode {
  const trouble = connection.value === "fine" ? overdue.value > 0 && "slow" : connection.value;
  // A game on this device has no use for the server, and its caption says so.
  const isUntroubled = route.value.page === "play" && currentGame.value?.isLocal.value;
  return (
    <div class="messages" role="status" aria-label="Messages">
      {trouble && !isUntroubled ? <p class="trouble">{TROUBLES[trouble]}</p> : <RoomMessage />}
      {notices.value.map((message) => (
        <p key={message}>
          {message}
          <Button class="plain" icon="close" label="Dismiss" onClick={() => dismiss(message)} />
        </p>
      ))}
    </div>
  );
}
