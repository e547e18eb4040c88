import { sweepHandler } from '../../lib/api/background.ts';
import config from '../../parlour.config.ts';

export const handler = sweepHandler(config);
