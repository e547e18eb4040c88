import { moveHandler } from '../../lib/api/http/routeHandler.ts';
import { basicRummyBots } from '../../lib/rules/basic-rummy/bots.ts';
import { rummyBots } from '../../lib/rules/rummy/bots.ts';

export const handler = moveHandler('layDownCard', [rummyBots, basicRummyBots]);
