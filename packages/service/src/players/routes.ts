import { type Proof, routes } from "@minesweeper/contract/players";
import { gameAnswer } from "../games/answers.ts";
import { MAIN_API } from "../games/game.ts";
import { gameRequestOf, listGames } from "../games/read.ts";
import { endpoints, type Lambda, type Request } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { LIST_INDEX, OWNER_INDEX, SWEEPER_INDEX } from "../platform/schema.ts";
import type { Services } from "../services.ts";
import { changePassword, signIn, signUp, stillVerified, verify } from "./accounts.ts";
import { claimGame } from "./claim.ts";
import { deletePlayer } from "./cleanup.ts";
import { exportOf } from "./export.ts";
import { rename } from "./names.ts";
import { identityOf, signInWithOidc } from "./oidc.ts";
import {
  checkToken,
  renewSession,
  type Session,
  signOut,
  signOutOthers,
  startGuest,
} from "./sessions.ts";
import { profileOf } from "./statistics.ts";
import type { Player } from "./store.ts";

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
      return { status: 201, body: await signUp(services, request) };
    },

    async signIn(request, services) {
      return { status: 201, body: await signIn(services, request) };
    },

    async signInWithOidc({ body, session }, services) {
      return { status: 201, body: await signInWithOidc(services, body.idToken, session) };
    },

    async renewToken({ session }, services) {
      return { status: 200, body: await renewSession(services, session) };
    },

    async signOut({ session }, services) {
      await signOut(services, session);
      return { status: 204 };
    },

    async signOutOthers({ session }, services) {
      await signOutOthers(services, session);
      return { status: 204 };
    },

    async getProfile({ session }, services) {
      return { status: 200, body: await profileOf(services, session.account) };
    },

    async rename({ body, session: { account, token } }, services) {
      const check = (player: Player): void => checkToken(services, player, token);
      const renamed = await rename(services, account, body.username, check);
      return { status: 200, body: await profileOf(services, renamed) };
    },

    async listGames({ session, query }, services) {
      const request = { api: MAIN_API, owner: session.account.id, ...query };
      const { entries, nextCursor } = await listGames(services, request, (game) => game);
      const games = await Promise.all(entries.map((game) => game.entry()));
      return { status: 200, body: { games, nextCursor } };
    },

    async claimGame(request, services) {
      const game = await claimGame(services, gameRequestOf(request), request.body.guestToken);
      return { status: 200, body: gameAnswer(game, request.query.view) };
    },

    async exportMe({ session, query }, services) {
      return { status: 200, body: await exportOf(services, session.account, query.cursor) };
    },

    async changePassword(request, services) {
      await changePassword(services, request.session, request, request.body.newPassword);
      return { status: 204 };
    },

    async deleteAccount(request, services) {
      const { account } = request.session;
      await checkProof(services, request.session, request);
      await deletePlayer(services, account, (player) => stillVerified(player, account));
      return { status: 204 };
    },
  }),
};

const FRESH_TOKEN_SECONDS = 600;

/** A stolen token must not be enough to delete an account. A guest has nothing else to show. */
async function checkProof(
  services: Services,
  { account }: Session,
  request: Request<Proof>,
): Promise<void> {
  const { password, idToken } = request.body;
  if (account.kind === "password") {
    await verify(services, account, {
      ...request,
      body: { password: password ?? missing("password") },
    });
  } else if (account.kind === "oidc") {
    const identity = await identityOf(services, idToken ?? missing("idToken"), FRESH_TOKEN_SECONDS);
    if (identity !== account.identity) {
      throw new ApiError("wrong_credentials", "idToken is that of another player.");
    }
  }
}

function missing(field: string): never {
  throw new ApiError("invalid_request", `${field} is missing; deleting this account takes it.`);
}
