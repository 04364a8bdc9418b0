import { expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { newAccount, newGuest, PASSWORD, peek } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { PHONE, useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);
const START = { x: 2, y: 2 };
const linkOf = ({ challengeId }) => `/#/challenge/${challengeId}`;

async function lose(player) {
  const id = await player.gameId();
  await player.seesCell(START.x, START.y, "start here");
  await player.waitOutDoubleClick();
  await player.click(START.x, START.y);
  await player.seesCell(START.x, START.y, /^empty$/);
  const { mines } = await peek(id);
  await player.click(mines[0].x, mines[0].y);
  await player.sees("You hit a mine");
  return mines;
}

test("two visitors play one board through a link, and watch each other", async () => {
  const ann = await visit();
  await ann.button("Intermediate").click();
  await ann.choose("Challenge a friend");
  expect(await ann.page.getByLabel("How many friends?").inputValue()).toBe("1");
  await ann.button("Make the link").click();
  await ann.sees("Link copied");
  await ann.sees("Yet to finish");
  const link = await ann.page.evaluate(() => navigator.clipboard.readText());
  expect(await ann.page.getByLabel("Link", { exact: true }).inputValue()).toBe(link);
  await ann.page.getByText("Choose a name").click();
  await ann.submit({ "Your name": "Ann" });
  await ann.sees("Ann's challenge");

  const bob = await visit(`${link}).`, PHONE);
  await bob.sees("Ann's challenge");
  await bob.sees("1 of 2 seats taken");
  expect(bob.requests.filter((request) => request.startsWith("POST"))).toEqual([]);
  await bob.button("Take a seat").click();
  const mines = await lose(bob);
  await bob.sees("You have rank 1 in the challenge");
  await bob.sees(/stay hidden until .*\d.* at the latest/);
  await bob.seesNo(/3BV|Save|Bad luck|A mistake/);
  expect((await bob.rows()).join("")).not.toContain("*");
  const waiting = await bob.newTab(`${bob.page.url()}/replay`);
  await waiting.sees("This replay is still hidden");

  await ann.sees(/Lost at \d+%/);
  await ann.seesNo("Watch");
  await ann.sees("as soon as all 2 have played");
  await ann.follow("Play the challenge");
  await ann.sees("Start at the ringed cell");
  const stranger = await visit(ann.page.url());
  await stranger.sees(/Ann's challenge.*Every seat is taken/s);
  expect(stranger.requests.filter((request) => request.startsWith("POST"))).toEqual([]);
  expect(await lose(ann)).toEqual(mines);

  // The second loss closes it, and nobody has to reload.
  for (const player of [ann, bob]) await player.seesCell(mines[1].x, mines[1].y, /^mine$/);
  await bob.sees("3BV");
  await waiting.sees("Move 2 of 2");
  await bob.button("Standings").click();
  await bob.follow("Watch Ann");
  await bob.sees("Intermediate, by Ann.");
  await bob.page.goBack();
  await bob.sees("Standings");

  // The link gives no second try.
  const again = await bob.newTab(link);
  await again.sees(/%\s+Watch[\s\S]*%\s+Watch/);
  await again.seesNo("Play the challenge");
});

test("hints, odds and pauses are off, and a reload returns to the same game", async () => {
  const challenge = await newChallenge(await newGuest(server), { noGuess: true });
  const player = await visit(linkOf(challenge));
  const id = await player.gameId();
  await player.click(START.x, START.y);
  await player.seesCell(START.x, START.y, /^empty$/);
  for (const key of ["h", "o", "p"]) await player.press(key);
  await player.sees("This game has no hints or odds");
  await player.seesNo(/Hint\b|Odds|Resume|Daily board/);
  expect(player.requests.filter((request) => /hint|pause/.test(request))).toEqual([]);

  const other = await player.newTab(linkOf(challenge));
  expect(await other.gameId()).toBe(id);
  await other.goTo("Games");
  await other.sees("Challenge: Intermediate, no-guess");
  expect(await other.button("Delete game").count()).toBe(0);
});

test("an organiser sets up a contest for named entrants, closes it and deletes it", async () => {
  const title = '<img src=x onerror="alert(1)"> & co';
  const pupil = await newAccount(server, "pupil");
  const teacher = await visit("/#/challenges", { timezoneId: "Asia/Tokyo" });
  await teacher.follow("Set up a contest");
  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await teacher.page.getByLabel("Board", { exact: false }).first().selectOption("intermediate");
  await teacher.page.getByLabel("Entrants").fill("pupil,\r\n typo");
  await teacher.submit({ "Closing time": `${day}T18:00`, "Number of boards": "2", Title: title });
  await teacher.sees('The entrants must all exist, and nobody is called "typo"');
  await teacher.page.getByLabel("Entrants").fill("Pupil\n");
  await teacher.button("Make the link").click();
  await teacher.sees("Only for pupil.");
  await teacher.sees(title);
  await teacher.seesNo("Play the challenge");
  const link = await teacher.page.getByLabel("Link", { exact: true }).inputValue();
  const { body } = await server.get(new URL(link).hash.slice(1));
  expect(body).toMatchObject({ title, boards: 2, closesAt: `${day}T09:00:00.000Z` });

  const entrant = await visit(link);
  await entrant.sees("If you are one of the entrants, sign in");
  expect(entrant.requests).not.toContain("POST /guest");
  await entrant.submit({ Username: pupil.username, Password: PASSWORD });
  await entrant.follow("Play the challenge");
  await entrant.sees(`${title}, board 1 of 2`);
  await lose(entrant);
  await entrant.button("Next board").click();
  await entrant.sees("board 2 of 2");

  await teacher.follow("Results of pupil");
  await teacher.sees("Lost at");
  await teacher.seesNo("Watch");
  await teacher.page.goto(`${teacher.page.url()}/0`);
  await teacher.sees(/still hidden.*when the challenge closes, on .*\d/s);
  await teacher.goTo("Challenges");
  await teacher.follow(title);
  await teacher.button("Close now").click();
  await teacher.button("Close it").click();
  await teacher.sees("Closed");
  await teacher.follow("Results of pupil");
  await teacher.sees(/pupil[\s\S]*1\s+Lost at \d+%\s+Watch\s+2\s+Unfinished/);
  await teacher.follow("Watch board 1");
  await teacher.sees("by pupil");

  await teacher.goTo("Challenges");
  await teacher.follow(title);
  await teacher.button("Delete").click();
  await teacher.button("Delete it").click();
  await teacher.sees("are kept here");
  await (await entrant.newTab(link)).sees("No challenge at this address");
});

test("on a server without guests, the link leads through signing in to the board", async () => {
  const account = await newAccount(server);
  const challenge = await newChallenge(account);
  server.configure({ SIGN_IN: "password" });
  const player = await visit(linkOf(challenge));
  await player.sees("take an account");
  await player.submit({ Username: account.username, Password: PASSWORD });
  await player.sees("Start at the ringed cell");
});

test("leaving while the link loads on a slow line begins no game", async () => {
  const account = await newAccount(server);
  const challenge = await newChallenge(account);
  const player = await visit("/#/help", { account });
  const release = await player.holdRequests("**/results/**");
  const asked = player.page.waitForRequest("**/results/**");
  await player.page.goto(linkOf(challenge));
  await asked;
  await player.page.goBack();
  const answered = player.page.waitForResponse("**/results/**");
  release();
  await answered;
  await player.sees("How to play");
  expect(await challenge.scores()).toEqual([]);
});

test("a challenge of two friends keeps the third seat for its organiser, and a fourth visitor looks on", async () => {
  const organiser = await visit("/#/challenges");
  await organiser.button("Challenge a friend").click();
  await organiser.submit({ "How many friends?": "2" });
  await organiser.sees("1 of 3 seats taken");
  const link = await organiser.page.getByLabel("Link", { exact: true }).inputValue();
  const slow = await visit(link);
  await slow.sees("Take a seat");
  for (let seat = 0; seat < 2; seat++) {
    await (await newGuest(server)).post(`${new URL(link).hash.slice(1)}/games`, { board: 0 });
  }
  await slow.button("Take a seat").click();
  for (const player of [slow, await visit(link)]) {
    await player.sees("Every seat is taken");
    await player.seesNo("Play the challenge");
  }
  await organiser.follow("Play the challenge");
  await organiser.sees("Start at the ringed cell");
});

test("a win after the close is told that it does not count", async () => {
  const [organiser, account] = [await newAccount(server), await newAccount(server)];
  const challenge = await newChallenge(organiser, { levels: [{ layout: ["*.."] }] });
  const player = await visit(linkOf(challenge), { account });
  await player.gameId();
  await organiser.post(`${challenge.path}/close`);
  await player.click(2, 0);
  await player.sees(/Cleared!.*ended after the close, so it does not count/s);
  await player.seesNo("rank");
});

test("a deleted player's row stays, without a name, a rank or a link", async () => {
  const challenge = await newChallenge(await newGuest(server), { boards: 2 });
  for (let count = 0; count < 2; count++) {
    const guest = await newGuest(server);
    await guest.post(`/challenge/${challenge.challengeId}/games`, { board: 0 });
    await guest.delete("/me");
  }
  const player = await visit(`${linkOf(challenge)}/standings`);
  const row = ["–", "A former player", "0 of 1", "–", "–"];
  await expect.poll(player.tableRows).toEqual([row, row]);
});
