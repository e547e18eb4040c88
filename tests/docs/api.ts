// The kinds of generated part that come from the route table and the API's schemas.
import * as v from 'valibot';
import { componentSchemas } from '../../lib/api/openapi/components.ts';
import { jsonSchemaOf } from '../../lib/api/openapi/jsonSchema.ts';
import { noticeSchemas } from '../../lib/api/openapi/messages.ts';
import { startBody } from '../../lib/api/requests.ts';
import { schemaOf } from '../../lib/api/route.ts';
import { FIXED_ROUTES } from '../../lib/api/routes.ts';
import { games } from '../support/games.ts';

const namesOf = ({ entries }) =>
  Object.entries(entries).map(([name, { type }]) => (type === 'optional' ? `${name}?` : name));

/** The described properties of a JSON Schema, each with its first paragraph. */
const fieldsOf = ({ properties }, unwanted) =>
  Object.entries(properties)
    .filter(([name, { description }]) => description && !unwanted.includes(name))
    .map(([name, { description }]) => `- \`${name}\`: ${description.split('\n\n')[0]}`);

export const routes = () =>
  Object.values(FIXED_ROUTES).map(({ method, path, summary, body, query, tokenOptional }) => {
    const [sent, asked] = [body, query].map((schema) => schema && schemaOf(schema, games));
    const search = asked ? `?${Object.keys(asked.entries).join('&')}` : '';
    const fields = sent?.entries ? ` {${namesOf(sent).join(', ')}}` : '';
    return `- \`${method} ${path}${search}${fields}\`${tokenOptional ? '○' : ''}: ${summary}`;
  });

/** Each of these two takes the names to leave out. */
export const gameFields = (...unwanted) => fieldsOf(componentSchemas(games.allRules()).PigGame, unwanted);
export const newGameFields = (...unwanted) => fieldsOf(jsonSchemaOf(startBody(games).options[0]), unwanted);

export const notices = () =>
  noticeSchemas(v.unknown()).map(
    ([type, schema]) => `- \`${type}\` \`{${namesOf(schema.entries.data).join(', ')}}\`: ${v.getDescription(schema)}`,
  );
