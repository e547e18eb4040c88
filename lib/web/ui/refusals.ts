// The API words its refusals for whoever wrote the request. A player wrote none.
import { ParlourError } from 'parlour/client';
import { labelOf } from './words.ts';

const NOT_ACCEPTED = 'The server did not accept that. Reload the page, and try again.';

/** These stand in for a `detail` that is about the request, and not about the game. */
const WORDS: Partial<Record<ParlourError['code'], string>> = {
  'invalid-request': NOT_ACCEPTED,
  'key-reused': NOT_ACCEPTED,
  'stale-version': 'The game has moved on. Look at it again.',
  'too-large': 'That is too long. Shorten it, and try again.',
  'bad-answer': 'Something between you and the server got in the way. Check your network, and try again.',
  unavailable: 'The server is busy. Try again in a moment.',
};

const inLocalTime = (time: string): string =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });

export function inPlayersWords(error: unknown): string {
  if (!(error instanceof ParlourError)) return 'Something went wrong in this page. Reload it, and try again.';
  const { code, message, problem } = error;
  if (code === 'internal') return `Something went wrong on the server. If you report it, quote ${problem.requestId}.`;
  // A detail that opens with a field's path is about something that the player may have filled in.
  const [, field, complaint] = /^"(?:[^"]*\.)?(\w+)[^".]*" ((?:must|is too|is required).*)/.exec(message) ?? [];
  if (code === 'invalid-request' && field) return `${labelOf(field)} ${complaint?.replaceAll('"', '')}`;
  if (code === 'not-found' && !message.startsWith('There is no such game')) return 'That is no longer here.';
  return WORDS[code] ?? message.replace(/[\d-]+T[\d:.]+Z/, inLocalTime);
}
