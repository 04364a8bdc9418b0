// The operator's routes. They act on the other subjects' things, so this subject alone may import them.
import { randomBytes } from "node:crypto";
import { quote } from "@minesweeper/contract";
import { type PlayerRecord, routes } from "@minesweeper/contract/admin";
import { exportOf } from "../accounts/export.ts";
import { tryToTellSubjects } from "../accounts/hooks.ts";
import { deletePlayer, setBanned } from "../accounts/removal.ts";
import { profileOf, strikeBestTime } from "../accounts/statistics.ts";
import { deleteChallenge } from "../challenges/remove.ts";
import { findChallenge } from "../challenges/store.ts";
import { checkBoard } from "../competing/boards.ts";
import { moveToBots, reviewWins, strikeWins } from "../competing/moderation.ts";
import { endpoints } from "../handler.ts";
import type { Lambda } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { log } from "../platform/log.ts";
import { hashPassword } from "../platform/passwords.ts";
import { LIST_INDEX, OWNER_INDEX, SWEEPER_INDEX } from "../platform/schema.ts";
import { activityOf } from "../players/activity.ts";
import { playerNamed, rename } from "../players/names.ts";
import { checkHasPassword } from "../players/passwords.ts";
import { changePlayer, loadPlayer, type Player } from "../players/store.ts";
import type { Services } from "../services.ts";

export const admin: Lambda = {
  actions: ["GetItem", "PutItem", "Query", "BatchGetItem", "BatchWriteItem", "DeleteItem"],
  postsToSockets: true,
  indexes: [OWNER_INDEX, LIST_INDEX, SWEEPER_INDEX],
  needsWholeCore: true,
  endpoints: endpoints(routes, {
    async getStats({ query }, services) {
      return { status: 200, body: { days: await activityOf(services, query.days) } };
    },

    async findPlayer({ query: { username } }, services) {
      const player = await playerNamed(services, username);
      if (!player) {
        throw new ApiError("not_found", `No player has the name ${quote(username)}.`);
      }
      logAction("show", player);
      return { status: 200, body: await recordOf(services, player) };
    },

    async getPlayer({ params }, services) {
      const player = await playerFor("show", services, params);
      return { status: 200, body: await recordOf(services, player) };
    },

    async changePlayer({ params, body: { username, banned } }, services) {
      let player = await playerWith(services, params.playerId);
      if (username !== undefined) {
        logAction("rename", player);
        player = await rename(services, player, username, checkExists);
      }
      if (banned !== undefined) {
        logAction(banned ? "ban" : "unban", player);
        player = await setBanned(services, player, banned);
      }
      if (!banned) await tryToTellSubjects(services, "onRename", player.id);
      return { status: 200, body: await recordOf(services, player) };
    },

    async removePlayer({ params }, services) {
      await deletePlayer(services, await playerFor("delete", services, params));
      return { status: 204 };
    },

    async exportPlayer({ params, query }, services) {
      const player = await playerFor("export", services, params);
      return { status: 200, body: await exportOf(services, player, query.cursor) };
    },

    async resetPassword({ params }, services) {
      const loaded = await playerFor("password", services, params);
      checkHasPassword(loaded);
      const password = randomBytes(12).toString("base64url");
      const passwordHash = await hashPassword(services, password);
      await changePlayer(services, loaded, (player) => {
        checkExists(player);
        return { ...player, passwordHash, tokens: [] };
      });
      await tryToTellSubjects(services, "onSignOut", loaded.id);
      return { status: 200, body: { password } };
    },

    async strikeStandings({ params: { board, playerId } }, services) {
      await logOnBoard("strike", services, board, playerId);
      await strikeWins(services, board, playerId, (...times) =>
        strikeBestTime(services, playerId, ...times),
      );
      return { status: 204 };
    },

    async moveToBots({ params: { board, playerId } }, services) {
      await logOnBoard("bot", services, board, playerId);
      await moveToBots(services, board, playerId);
      return { status: 204 };
    },

    async reviewWins({ params: { board }, query: { limit } }, services) {
      checkBoard(board);
      log.info("operator", { action: "review", board });
      return { status: 200, body: { wins: await reviewWins(services, board, limit) } };
    },

    async removeChallenge({ params }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      // The id lets anyone enter, but not once the challenge is gone.
      log.info("operator", { action: "delete-challenge", challengeId: challenge.id });
      await deleteChallenge(services, challenge);
      return { status: 204 };
    },
  }),
};

/** An action is logged before it is tried, so that none can take effect unrecorded. */
function logAction(action: string, { id }: Player): void {
  log.info("operator", { action, playerId: id });
}

async function logOnBoard(
  action: string,
  services: Services,
  board: string,
  playerId: string,
): Promise<void> {
  await playerWith(services, playerId);
  checkBoard(board);
  log.info("operator", { action, playerId, board });
}

async function playerFor(
  action: string,
  services: Services,
  { playerId }: { readonly playerId: string },
): Promise<Player> {
  const player = await playerWith(services, playerId);
  logAction(action, player);
  return player;
}

async function playerWith(services: Services, id: string): Promise<Player> {
  const player = await loadPlayer(services.table, id);
  checkExists(player);
  return player;
}

function checkExists(player: Player | undefined): asserts player is Player {
  if (!player?.username) throw new ApiError("not_found", "No player has this id.");
}

async function recordOf(services: Services, player: Player): Promise<PlayerRecord> {
  return {
    ...(await profileOf(services, player)),
    banned: player.bannedAt !== undefined,
    createdAt: new Date(player.created).toISOString(),
  };
}
