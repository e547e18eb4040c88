import { moveHandler } from '../../lib/api/http/routeHandler.ts';
import { pigBots } from '../../lib/rules/pig/bots.ts';

export const handler = moveHandler('hold', [pigBots]);
