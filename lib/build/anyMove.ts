// The function of a move that has no file in functions/moves. The build copies it there, under the move's name.
import { basename } from 'node:path';
import { moveHandler } from '../api/http/handlers.ts';
import config from '../../parlour.config.ts';

export const handler = moveHandler(basename(import.meta.url, '.mjs'), config);
