// What a failed request says about a stage that can be seen only from outside.
import { ParlourError } from '../../client/error.ts';
import { causeOf } from '../../local/startup.ts';

/** What was seen, as its message, and what is likely wrong. */
export class Finding extends Error {
  constructor(
    seen: string,
    readonly advice: string,
  ) {
    super(seen);
  }
}

export type Step = 'Stage' | 'Games' | 'Guests' | 'Game' | 'Socket' | 'Moves' | 'Push' | 'End' | 'Record' | 'Delete';

export const NOT_PARLOUR =
  "The URL is likely another server's. Give the HTTP address that the deploy printed: /v1/health is added to it.";

const THROTTLED =
  "The gateway is throttling. Raise PARLOUR_RATE_LIMIT and PARLOUR_BURST_LIMIT, or the account's Lambda concurrency.";

export function findingOf(error: unknown, step: Step): Finding {
  if (error instanceof Finding) return error;
  if (!(error instanceof ParlourError)) return new Finding(`The answer makes no sense (${error}).`, NOT_PARLOUR);
  const { status, code, message, problem } = error;
  if (code === 'network') return unanswered(error, step);
  // Only an answer of the stage's own has a request's id.
  if (!problem.requestId) return new Finding(`${status}, which is not Parlour's answer.`, fromInFront(status, step));
  const request = status >= 500 ? ` Its log has the cause, under ${problem.requestId}.` : '';
  return new Finding(`${status} ${code}: ${message}`, fromStage(error, step) + request);
}

function unanswered({ cause }: ParlourError, step: Step): Finding {
  const { name, cause: deeper = cause } = cause as Error;
  if (name === 'AbortError') {
    const advice = 'A firewall drops the request, or a function hangs, as one in a VPC with no way to DynamoDB does.';
    return new Finding('There was no answer in time.', advice);
  }
  const advice =
    step === 'Stage'
      ? 'The URL is likely wrong, or the stage is not running. Check its scheme, host and port.'
      : 'The stage has stopped, or the connection to it is failing.';
  return new Finding(`There was no answer (${causeOf(deeper)}).`, advice);
}

function fromInFront(status: number, step: Step): string {
  if (status === 429) return THROTTLED;
  if (status >= 500)
    return "A function crashed, timed out or was throttled before it could answer. See its log, and the account's Lambda concurrency.";
  if (status >= 300 && status < 400) return 'The URL redirects. Give the address that it leads to.';
  if (step === 'Stage') return NOT_PARLOUR;
  return 'Something in front of the stage, such as a firewall, a CDN or an authorizer, does not pass this request on.';
}

function fromStage({ code, message }: ParlourError, step: Step): string {
  switch (code) {
    case 'not-found':
      return step === 'Stage'
        ? 'This is Parlour, but it was not asked for /v1/health. The URL has a path too many, or a proxy drops the /v1.'
        : 'A route or a game is missing. Deploy the whole stage again, so that all its functions share one table.';
    case 'unauthenticated':
      return 'The stage did not take its own token. A proxy or a CDN likely drops the Authorization header.';
    case 'not-allowed':
      if (message.includes('takes no guests'))
        return 'Guests are off (PARLOUR_GUESTS), and the check plays as guests. It can go no further on this stage.';
      if (step === 'Guests') return 'The hook beforeName likely refuses the names "Check 1" and "Check 2".';
      if (step === 'Game')
        return 'The hook beforeCreate or beforeSeat likely refuses a new guest. The check needs one game that they may play.';
      break;
    case 'rate-limited':
      return `A quota is used up. Wait, or raise PARLOUR_${step === 'Guests' ? 'SIGNUPS' : 'GAMES'}_PER_HOUR.`;
    case 'unavailable':
      return message.includes('finish its checks')
        ? 'A hook threw, or took over three seconds. It may lack a variable or a right.'
        : 'The table is missing, throttled or out of reach. Check that it exists in this region.';
    case 'internal':
      return `A function's role likely lacks a right on the table, or ${step === 'Stage' ? 'a setting is wrong' : "the game's rules threw"}.`;
    case 'illegal-move':
    case 'invalid-request':
      return 'The rules refuse their own defaults, or a move that they listed. Run their conformance suite.';
  }
  return 'Somebody else may have changed the game. Run the check again.';
}
