import { routeHandler } from '../../lib/api/http/routeHandler.ts';
import { contracts } from '../../lib/api/requests.ts';
import { listPublicGames } from '../../lib/service/listGames.ts';

export const handler = routeHandler('listGames', (context, { rules, ...page }) =>
  listPublicGames(context, { ...page, rules: rules ? [rules] : contracts.map(({ id }) => id) }),
);
