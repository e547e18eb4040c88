import { httpHandler } from '../../lib/api/http/handler.ts';
import { answerUnrouted } from '../../lib/api/http/notFound.ts';

export const handler = httpHandler('notFound', answerUnrouted);
