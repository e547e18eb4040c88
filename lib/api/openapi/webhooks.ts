import { NOTICE_TYPES } from '../../game/outbox.ts';
import { noticeName, reference } from './components.ts';

const SIGNED_BY = [
  header('webhook-id', "The notice's `id`."),
  header('webhook-timestamp', 'When this try was made, in seconds since 1970.', '^\\d+$'),
  header(
    'webhook-signature',
    'As Standard Webhooks says: `v1,` and the HMAC-SHA256 of `id.timestamp.body` in base64. One for each secret, with spaces between.',
    '^v1,\\S+( v1,\\S+)*$',
  ),
];

const RESPONSES = {
  '2XX': { description: 'Delivered.' },
  410: { description: 'Stops the posts until the URL changes or the function starts again.' },
  default: {
    description:
      'It is tried again, for three days. No redirect is followed. A 429, 502 or 504 with no `Retry-After` pauses all posts for 30 seconds. On AWS a few more can arrive during a pause.',
    headers: { 'Retry-After': { description: 'Pauses all posts, for an hour at most.', schema: { type: 'string' } } },
  },
};

/** What a stage posts to its `PARLOUR_WEBHOOK_URL`, by the type of notice. */
export function webhooks(): object {
  const entries = NOTICE_TYPES.map((type) => {
    const content = { 'application/json': { schema: reference('schemas', noticeName(type)) } };
    const post = {
      summary: type,
      parameters: SIGNED_BY,
      requestBody: { required: true, content },
      responses: RESPONSES,
    };
    return [type, { post }];
  });
  return Object.fromEntries(entries);
}

function header(name: string, description: string, pattern?: string): object {
  return { name, in: 'header', required: true, description, schema: { type: 'string', pattern } };
}
