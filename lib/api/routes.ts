// The route table. The stack's functions, the local gateway, the test stage and OpenAPI all follow from it.
import type { Catalogue, Config } from '../engine/catalogue.ts';
import { readChat, sendChat } from '../service/live/chat.ts';
import { listPublicGames } from '../service/lobby/lists.ts';
import { startGame } from '../service/lobby/newGame.ts';
import { quickMatch } from '../service/lobby/quickMatch.ts';
import { rematchGame } from '../service/lobby/rematch.ts';
import { addBot, joinGame, leaveGame, startPlay, unseatPlayer } from '../service/lobby/waitingRoom.ts';
import { resignGame, undoLastMove } from '../service/play/moves.ts';
import { getAnalysis, getGame, getHint, getRecord } from '../service/play/queries.ts';
import { withHooks } from './backend/hooks.ts';
import { routeHandler, type HttpHandler } from './http/handlers.ts';
import { moveBody } from './moves.ts';
import { openApiDocument } from './openapi/document.ts';
import { withSeatOptions } from './input.ts';
import { PLAYER_ROUTES } from './playerRoutes.ts';
import * as requests from './requests.ts';
import { route, type Route, type ServedRoute } from './route.ts';
import { checkHealth, listRules } from './serverInfo.ts';

const UNSEEN = ['not-found', 'not-a-player'] as const;
/** The refusals of any change to a game. */
const CHANGE = [...UNSEEN, 'key-reused'] as const;

/** The routes that every stage has, whatever its games. */
export const FIXED_ROUTES: Readonly<Record<string, ServedRoute>> = {
  health: route(checkHealth, {
    method: 'GET',
    path: '/v1/health',
    summary: 'Check the database, and get the address of the socket',
    role: 'ReadRole',
    tokenOptional: true,
    ignoresCaller: true,
    answer: 'Health',
  }),
  listRules: route(listRules, {
    method: 'GET',
    path: '/v1/rules',
    summary: 'List the rules, with their options, moves and queues',
    role: 'ReadRole',
    tokenOptional: true,
    ignoresCaller: true,
    answer: 'RulesList',
  }),
  openapi: route((context): object => openApiDocument(context, routesOf(context.games)), {
    method: 'GET',
    path: '/v1/openapi.json',
    summary: 'Get the OpenAPI document',
    role: 'ReadRole',
    tokenOptional: true,
    ignoresCaller: true,
    cached: true,
    answer: 'OpenApi',
  }),

  ...PLAYER_ROUTES,

  listGames: route(listPublicGames, {
    method: 'GET',
    path: '/v1/games',
    summary: 'List the public games that are waiting or active, newest first',
    role: 'ListRole',
    tokenOptional: true,
    query: requests.lobbyQuery,
    answer: 'GameList',
  }),
  startGame: route(startGame, {
    method: 'POST',
    path: '/v1/games',
    summary: 'Create a game',
    role: 'CreateRole',
    hooks: ['beforeCreate', 'beforeSeat'],
    body: requests.startBody,
    created: true,
    answer: 'Game',
    refusals: ['not-allowed', 'not-found', 'illegal-move', 'key-reused', 'rate-limited'],
  }),
  quickMatch: route((context, request) => quickMatch(context, withSeatOptions(request)), {
    method: 'POST',
    path: '/v1/quick-match',
    summary: 'Play whoever else asks',
    role: 'CreateRole',
    hooks: ['beforeCreate', 'beforeSeat'],
    body: requests.quickMatchBody,
    answer: 'Game',
    refusals: ['not-allowed', 'illegal-move', 'rate-limited'],
  }),
  getGame: route(getGame, {
    method: 'GET',
    path: '/v1/games/{id}',
    summary: "Get the caller's view of a game",
    role: 'PlayRole',
    tokenOptional: true,
    query: requests.gameQuery,
    tagged: true,
    answer: 'Game',
    refusals: UNSEEN,
  }),
  joinGame: route((context, request) => joinGame(context, withSeatOptions(request)), {
    method: 'POST',
    path: '/v1/games/{id}/join',
    summary: 'Take a seat, or change it before play',
    role: 'CreateRole',
    hooks: ['beforeSeat'],
    body: requests.joinBody,
    answer: 'Game',
    refusals: [...CHANGE, 'not-allowed', 'game-full', 'seat-taken', 'game-not-waiting', 'illegal-move', 'rate-limited'],
  }),
  addBot: route((context, request) => addBot(context, withSeatOptions(request)), {
    method: 'POST',
    path: '/v1/games/{id}/bots',
    summary: 'Fill an open seat with a bot',
    role: 'PlayRole',
    body: requests.botBody,
    answer: 'Game',
    refusals: [...CHANGE, 'not-allowed', 'game-full', 'game-not-waiting', 'illegal-move'],
  }),
  unseatPlayer: route(unseatPlayer, {
    method: 'POST',
    path: '/v1/games/{id}/unseat',
    summary: "Free a bot's or a person's seat, before play or at an open table",
    role: 'PlayRole',
    body: requests.unseatBody,
    answer: 'Game',
    refusals: [...CHANGE, 'not-allowed', 'stale-version', 'game-not-waiting'],
  }),
  startPlay: route(startPlay, {
    method: 'POST',
    path: '/v1/games/{id}/start',
    summary: 'Start with those who came',
    role: 'PlayRole',
    answer: 'Game',
    refusals: [...CHANGE, 'not-allowed', 'game-not-waiting'],
  }),
  leaveGame: route(leaveGame, {
    method: 'POST',
    path: '/v1/games/{id}/leave',
    summary: 'Leave a waiting game or an open table, decline an invitation, or give up on a player who never moves',
    role: 'PlayRole',
    answer: 'Game',
    refusals: [...CHANGE, 'game-not-waiting'],
  }),
  resignGame: route(resignGame, {
    method: 'POST',
    path: '/v1/games/{id}/resign',
    summary: 'Resign',
    role: 'PlayRole',
    answer: 'Game',
    refusals: [...CHANGE, 'game-not-active'],
  }),
  undoLastMove: route(undoLastMove, {
    method: 'POST',
    path: '/v1/games/{id}/undo',
    summary: "Take back the caller's last move",
    role: 'PlayRole',
    area: 'playRoutes',
    body: requests.undoBody,
    answer: 'Game',
    refusals: [...UNSEEN, 'not-allowed', 'stale-version'],
  }),
  rematchGame: route(rematchGame, {
    method: 'POST',
    path: '/v1/games/{id}/rematch',
    summary: 'Ask for a rematch, or accept one',
    role: 'CreateRole',
    hooks: ['beforeCreate', 'beforeSeat'],
    body: requests.nonceBody,
    answer: 'Game',
    refusals: [...CHANGE, 'not-allowed', 'game-full', 'game-not-finished', 'rate-limited'],
  }),
  getRecord: route(getRecord, {
    method: 'GET',
    path: '/v1/games/{id}/record',
    summary: 'Get the Record of a finished game',
    role: 'CreateRole',
    tokenOptional: true,
    query: requests.recordQuery,
    answer: 'Record',
    refusals: [...UNSEEN, 'not-allowed', 'game-not-finished', 'rate-limited'],
  }),
  getHint: route(getHint, {
    method: 'GET',
    path: '/v1/games/{id}/hint',
    summary: "Ask what the hard bot would do in the caller's place",
    role: 'CreateRole',
    answer: 'Hint',
    refusals: [...UNSEEN, 'not-allowed', 'game-not-active', 'not-your-turn', 'rate-limited'],
  }),
  getAnalysis: route(getAnalysis, {
    method: 'GET',
    path: '/v1/games/{id}/analysis',
    summary: 'Compare each decision of a finished, solved game with perfect play',
    role: 'CreateRole',
    tokenOptional: true,
    answer: 'Analysis',
    refusals: [...UNSEEN, 'not-allowed', 'game-not-finished', 'rate-limited'],
  }),
  sendChat: route(sendChat, {
    method: 'POST',
    path: '/v1/games/{id}/chat',
    summary: "Say something to a game's other players",
    role: 'CreateRole',
    hooks: ['beforeChat'],
    body: requests.chatBody,
    created: true,
    answer: 'SentMessage',
    refusals: [...CHANGE, 'not-allowed', 'rate-limited'],
  }),
  readChat: route(readChat, {
    method: 'GET',
    path: '/v1/games/{id}/chat',
    summary: "Get a game's messages, oldest first",
    role: 'PlayRole',
    query: requests.chatQuery,
    answer: 'Chat',
    refusals: [...UNSEEN, 'not-allowed'],
  }),
};

/** Games that have a move of this name share its route. Its function is a `moveHandler`, which loads none of this file. */
export function moveRoute(name: string): Route {
  return {
    method: 'POST',
    path: `/v1/games/{id}/moves/${name}`,
    summary: `Play ${name}`,
    role: 'PlayRole',
    body: (games) => moveBody(games, name),
    answer: 'Game',
    refusals: [...CHANGE, 'stale-version', 'game-not-active', 'not-your-turn', 'illegal-move'],
  };
}

/** Every route of a stage, by its name. */
export function routesOf(games: Catalogue): Readonly<Record<string, Route>> {
  return { ...FIXED_ROUTES, ...Object.fromEntries(games.moveNames().map((name) => [name, moveRoute(name)])) };
}

/** The fixed routes, by the name of the function that serves them. */
export function routesByFunction(): Map<string, Record<string, ServedRoute>> {
  const functions = new Map<string, Record<string, ServedRoute>>();
  for (const [name, row] of Object.entries(FIXED_ROUTES)) {
    const served = row.area ?? name;
    functions.set(served, { ...functions.get(served), [name]: withHooks(row) });
  }
  return functions;
}

/** The Lambda handler of one of those functions. */
export function handlerOf(functionName: string, config: Config): HttpHandler {
  return routeHandler(routesByFunction().get(functionName) ?? {}, config);
}
