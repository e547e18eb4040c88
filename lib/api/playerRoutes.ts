// The rows of the route table that are about players.
import { listMyGames, listMyTurns } from '../service/lobby/lists.ts';
import { reportPlayer } from '../service/moderation/reports.ts';
import { listOpponents } from '../service/players/opponents.ts';
import { blockPlayer, listBlocks, unblockPlayer } from '../service/players/blocks.ts';
import { getPlayer } from '../service/players/profiles.ts';
import { eraseCaller } from '../service/players/removal.ts';
import { getLeaderboard, getProfile } from '../service/ratings/leaderboards.ts';
import { claimIdentity } from './identity/claims.ts';
import { createLink, redeemLink, renewToken, signUp } from './identity/sessions.ts';
import * as requests from './requests.ts';
import { route, type ServedRoute } from './route.ts';

/** For the rows that share one function. */
const SHARED = { area: 'playerRoutes', role: 'PlayerRole' } as const;

export const PLAYER_ROUTES: Readonly<Record<string, ServedRoute>> = {
  signUp: route(signUp, {
    method: 'POST',
    path: '/v1/players',
    summary: 'Sign up as a guest',
    role: 'SignUpRole',
    hooks: ['beforeName'],
    tokenOptional: true,
    body: requests.nameBody,
    created: true,
    answer: 'Session',
    refusals: ['not-allowed', 'rate-limited'],
  }),
  getPlayer: route(getPlayer, {
    method: 'GET',
    path: '/v1/players/me',
    summary: 'Ask who the token stands for',
    role: 'MeRole',
    answer: 'Me',
  }),
  renewToken: route(renewToken, {
    method: 'POST',
    path: '/v1/players/me/token',
    summary: 'Get a fresh token, under a new name if one is given',
    role: 'SignUpRole',
    hooks: ['beforeName'],
    body: requests.nameBody,
    created: true,
    answer: 'Session',
    refusals: ['not-allowed'],
  }),
  listMyGames: route((context, request) => (request.turn ? listMyTurns : listMyGames)(context, request), {
    method: 'GET',
    path: '/v1/players/me/games',
    summary: "List the caller's games, the last to be joined or to end first",
    role: 'ListRole',
    query: requests.myGamesQuery,
    answer: 'GameList',
  }),
  deletePlayer: route(eraseCaller, {
    method: 'DELETE',
    path: '/v1/players/me',
    summary: "Erase the caller's data",
    role: 'EraseRole',
    answer: null,
  }),
  createLink: route(createLink, {
    method: 'POST',
    path: '/v1/players/me/link',
    summary: 'Get a code that takes this guest to another device',
    role: 'SignUpRole',
    created: true,
    answer: 'Link',
    refusals: ['not-allowed', 'rate-limited'],
  }),
  redeemLink: route(redeemLink, {
    method: 'POST',
    path: '/v1/players/link',
    summary: 'Exchange a link code for a token',
    role: 'SignUpRole',
    keyed: true,
    tokenOptional: true,
    body: requests.linkBody,
    created: true,
    answer: 'Session',
    refusals: ['not-allowed', 'rate-limited'],
  }),
  listBlocks: route(listBlocks, {
    ...SHARED,
    method: 'GET',
    path: '/v1/players/me/blocks',
    summary: 'List the players whom the caller has blocked',
    answer: 'Blocks',
  }),
  blockPlayer: route(blockPlayer, {
    ...SHARED,
    method: 'PUT',
    path: '/v1/players/me/blocks/{id}',
    summary: 'Block a player, who is not told',
    answer: null,
    refusals: ['not-found', 'not-allowed', 'rate-limited'],
  }),
  unblockPlayer: route(unblockPlayer, {
    ...SHARED,
    method: 'DELETE',
    path: '/v1/players/me/blocks/{id}',
    summary: 'Lift a block',
    answer: null,
    refusals: ['not-found'],
  }),
  claimIdentity: route(claimIdentity, {
    method: 'POST',
    path: '/v1/players/me/identity',
    summary: "Sign a guest in with the provider's token",
    ...SHARED,
    body: requests.identityBody,
    answer: 'Me',
    refusals: ['not-allowed', 'identity-taken'],
  }),
  getProfile: route(getProfile, {
    method: 'GET',
    path: '/v1/players/{id}',
    summary: "Get a player's name and ratings",
    role: 'ProfileRole',
    tokenOptional: true,
    ignoresCaller: true,
    answer: 'Profile',
    refusals: ['not-found'],
  }),
  listOpponents: route(listOpponents, {
    ...SHARED,
    method: 'GET',
    path: '/v1/players/me/opponents',
    summary: 'List the last 50 people whom the caller played, the latest first',
    answer: 'Opponents',
  }),
  reportPlayer: route(reportPlayer, {
    ...SHARED,
    method: 'POST',
    path: '/v1/players/{id}/reports',
    summary: 'Report a player to the operator',
    body: requests.reportBody,
    created: true,
    answer: 'SentReport',
    refusals: ['not-a-player', 'not-allowed', 'not-found', 'key-reused', 'rate-limited'],
  }),
  getLeaderboard: route(getLeaderboard, {
    method: 'GET',
    path: '/v1/leaderboards/{rules}',
    summary: "List a game's best players",
    role: 'LeaderboardRole',
    tokenOptional: true,
    query: requests.leaderboardQuery,
    answer: 'Leaderboard',
    refusals: ['not-found'],
  }),
};
