import { routesOf } from '../../lib/api/routes.ts';
import { catalogueOf } from '../../lib/engine/catalogue.ts';
import { defineConfig } from '../../lib/index.ts';
import config from '../../parlour.config.ts';

/** This project's games, and more. */
export const gamesWith = (...more) => catalogueOf(defineConfig({ games: [...config.games, ...more] }));

export const games = gamesWith();
export const routes = routesOf(games);
export const MOVE_NAMES = games.moveNames();
