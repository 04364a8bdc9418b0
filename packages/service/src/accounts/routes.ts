import { type Proof, routes } from "@minesweeper/contract/players";
import { gameAnswer } from "../games/answers.ts";
import { MAIN_API } from "../games/game.ts";
import { gameRequestOf, listGames } from "../games/read.ts";
import { listedGame } from "../games/snapshot.ts";
import { endpoints } from "../handler.ts";
import type { Lambda, Request } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { LIST_INDEX, OWNER_INDEX, SWEEPER_INDEX } from "../platform/schema.ts";
import { identitiesOf } from "../players/id-tokens.ts";
import { rename } from "../players/names.ts";
import { signInWithOidc } from "../players/oidc.ts";
import { changePassword, signIn, signUp, stillVerified, verify } from "../players/passwords.ts";
import {
  checkToken,
  renewSession,
  type Session,
  signOut,
  signOutOthers,
  startGuest,
} from "../players/sessions.ts";
import type { Player } from "../players/store.ts";
import type { Services } from "../services.ts";
import { claimGame } from "./claim.ts";
import { exportOf } from "./export.ts";
import { tryToTellSubjects } from "./hooks.ts";
import { mergeGuest } from "./merge.ts";
import { deletePlayer } from "./removal.ts";
import { profileOf } from "./statistics.ts";

export const players: Lambda = {
  actions: [
    "GetItem",
    "PutItem",
    "UpdateItem",
    "Query",
    "BatchGetItem",
    "BatchWriteItem",
    "DeleteItem",
  ],
  indexes: [OWNER_INDEX, LIST_INDEX, SWEEPER_INDEX],
  needsWholeCore: true,
  postsToSockets: true,
  endpoints: endpoints(routes, {
    async playAsGuest(_, services) {
      return { status: 201, body: await startGuest(services) };
    },

    async signUp(request, services) {
      const body = await signUp(services, request, request.session);
      if (request.session) await tryToTellSubjects(services, "onRename", body.playerId);
      return { status: 201, body };
    },

    async signIn(request, services) {
      return { status: 201, body: await signIn(services, request) };
    },

    async signInWithOidc({ body, session }, services) {
      const signedIn = await signInWithOidc(services, body.idToken, session);
      if (signedIn.playerId === session?.player.id)
        await tryToTellSubjects(services, "onRename", signedIn.playerId);
      return { status: 201, body: signedIn };
    },

    async renewToken({ session }, services) {
      return { status: 200, body: await renewSession(services, session) };
    },

    async signOut({ session }, services) {
      await signOut(services, session);
      await tryToTellSubjects(services, "onSignOut", session.player.id);
      return { status: 204 };
    },

    async signOutOthers({ session }, services) {
      await signOutOthers(services, session);
      await tryToTellSubjects(services, "onSignOut", session.player.id);
      return { status: 204 };
    },

    async getProfile({ session }, services) {
      return { status: 200, body: await profileOf(services, session.player) };
    },

    async rename({ body, session }, services) {
      const check = (player: Player): void => checkToken(services, player, session.token);
      const renamed = await rename(services, session.player, body.username, check);
      await tryToTellSubjects(services, "onRename", renamed.id);
      return { status: 200, body: await profileOf(services, renamed) };
    },

    async listGames({ session, query }, services) {
      const request = { api: MAIN_API, owner: session.player.id, ...query };
      const { entries, nextCursor } = await listGames(services, request, (saved) => saved);
      const games = await Promise.all(
        entries.map((saved) => listedGame(services, saved, services.clock())),
      );
      return { status: 200, body: { games, nextCursor } };
    },

    async claimGame(request, services) {
      const game = await claimGame(services, gameRequestOf(request), request.body.guestToken);
      return { status: 200, body: gameAnswer(game, request.query.view) };
    },

    async mergeGuest({ session, body }, services) {
      await mergeGuest(services, session, body.guestToken);
      return { status: 200, body: await profileOf(services, session.player) };
    },

    async exportMe({ session, query }, services) {
      return { status: 200, body: await exportOf(services, session.player, query.cursor) };
    },

    async changePassword(request, services) {
      await changePassword(services, request.session, request, request.body.newPassword);
      await tryToTellSubjects(services, "onSignOut", request.session.player.id);
      return { status: 204 };
    },

    async deleteAccount(request, services) {
      const { player: verified } = request.session;
      await checkProof(services, request.session, request);
      await deletePlayer(services, verified, (player) => stillVerified(player, verified));
      return { status: 204 };
    },
  }),
};

const FRESH_TOKEN_SECONDS = 600;

/** A stolen token must not be enough to delete an account. A guest has nothing else to show. */
async function checkProof(
  services: Services,
  { player }: Session,
  request: Request<Proof>,
): Promise<void> {
  const { password, idToken } = request.body;
  if (player.kind === "password") {
    await verify(services, player, {
      ...request,
      body: { password: password ?? missing("password") },
    });
  } else if (player.kind === "oidc") {
    const identities = await identitiesOf(
      services,
      idToken ?? missing("idToken"),
      FRESH_TOKEN_SECONDS,
    );
    if (!identities.some((identity) => identity === player.identity)) {
      throw new ApiError("wrong_credentials", "idToken is that of another player.");
    }
  }
}

function missing(field: string): never {
  throw new ApiError("invalid_request", `${field} is missing; deleting this account takes it.`);
}
