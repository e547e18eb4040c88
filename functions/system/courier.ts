import { courierHandler } from '../../lib/api/background.ts';
import config from '../../parlour.config.ts';

export const handler = courierHandler(config);
