import { Refusal } from '../service/refusal.ts';
import { TableUnavailable, UnreadableGame } from '../store/errors.ts';
import type { Trace } from './log.ts';
import { PROBLEMS, type Problem } from './problems.ts';

/** Whatever was thrown, as something that a caller may be told. A fault of the server's goes to the log instead. */
export function refusalOf(error: unknown, trace: Trace): Refusal {
  if (error instanceof Refusal) {
    if (error.particulars.cause) trace.faults.push(error.particulars.cause);
    return error;
  }
  trace.faults.push(error);
  if (error instanceof TableUnavailable) {
    const detail = 'The database is busy or out of reach. Try again in a moment.';
    return new Refusal('unavailable', detail, { retryAfterSeconds: 1 });
  }
  const what = error instanceof UnreadableGame ? 'This game cannot be read by this server' : 'The server failed';
  return new Refusal('internal', `${what}. Give its operator this request's id.`);
}

export function problemOf({ code, message, particulars }: Refusal, { requestId }: Trace): Problem {
  return { ...PROBLEMS[code], code, detail: message, requestId, version: particulars.version };
}
