import { moveHandler } from '../../lib/api/http/routeHandler.ts';
import { rummyBots } from '../../lib/rules/rummy/bots.ts';

export const handler = moveHandler('drawAllCardsFromDiscard', [rummyBots]);
