import { routes } from "@minesweeper/contract/challenges";
import { gameAnswer, newGameReply } from "../games/answers.ts";
import { describedGame } from "../games/snapshot.ts";
import { endpoints } from "../handler.ts";
import type { Lambda } from "../platform/endpoint.ts";
import { LIST_INDEX, OWNER_INDEX } from "../platform/schema.ts";
import { listBoards } from "./levels.ts";
import { challengeAnswer, listChallenges } from "./listing.ts";
import { closeChallenge, createChallenge, findOwnChallenge } from "./organising.ts";
import { playBoard } from "./playing.ts";
import { deleteChallenge } from "./remove.ts";
import { getReplay, getResults } from "./results.ts";
import { getStandings } from "./standings.ts";
import { findChallenge } from "./store.ts";

export const challenges: Lambda = {
  actions: ["GetItem", "PutItem", "Query", "BatchGetItem", "BatchWriteItem", "DeleteItem"],
  indexes: [OWNER_INDEX, LIST_INDEX],
  needsWholeCore: true,
  endpoints: endpoints(routes, {
    async createChallenge({ session, body }, services) {
      const challenge = await createChallenge(services, session.player, body);
      return {
        status: 201,
        body: await challengeAnswer(services, challenge),
        headers: { location: `${services.settings.publicUrl}/challenge/${challenge.id}` },
      };
    },

    async getChallenge({ params }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      return { status: 200, body: await challengeAnswer(services, challenge) };
    },

    async playChallenge(
      { params, session, body: { board = 0, try: attempt = 1 }, query },
      services,
    ) {
      const challenge = await findChallenge(services.table, params.challengeId);
      const { saved, isNew } = await playBoard(services, challenge, session, board, attempt);
      const game = await describedGame(services, saved, session.player.id);
      return newGameReply(gameAnswer(game, query.view), isNew, services.settings);
    },

    async listBoards({ params, query, session }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      return {
        status: 200,
        body: await listBoards(services, challenge, query, session?.player.id),
      };
    },

    async getChallengeStandings({ params, query, session }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      return {
        status: 200,
        body: await getStandings(services, challenge, query, session?.player),
      };
    },

    async getChallengeResults({ params, query }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      return { status: 200, body: await getResults(services, challenge, params.playerId, query) };
    },

    async getChallengeReplay({ params, session }, services) {
      const challenge = await findChallenge(services.table, params.challengeId);
      return {
        status: 200,
        body: await getReplay(services, challenge, params, session?.player.id),
      };
    },

    async closeChallenge({ params, session }, services) {
      const challenge = await findOwnChallenge(services, params.challengeId, session.player.id);
      const closed = await closeChallenge(services, challenge);
      return { status: 200, body: await challengeAnswer(services, closed) };
    },

    async deleteChallenge({ params, session }, services) {
      const challenge = await findOwnChallenge(services, params.challengeId, session.player.id);
      await deleteChallenge(services, challenge);
      return { status: 204 };
    },

    async listChallenges({ session, query }, services) {
      return { status: 200, body: await listChallenges(services, session.player.id, query) };
    },
  }),
};
