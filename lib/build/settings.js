// serverless.yml takes a deployed stage's settings from here. That is before any build, and before plugins are loaded.
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

/** What a stage's file may set. The defaults are in serverless.yml and lib/api/settings.ts. */
const NAMES = [
  'PARLOUR_REGION',
  'PARLOUR_ORIGINS',
  'PARLOUR_SIGNUPS_PER_HOUR',
  'PARLOUR_GAMES_PER_HOUR',
  'PARLOUR_RETENTION_DAYS',
  'PARLOUR_GUESTS',
  'PARLOUR_OIDC_ISSUER',
  'PARLOUR_OIDC_AUDIENCE',
  'PARLOUR_OIDC_JWKS_URL',
  'PARLOUR_OIDC_NAME_CLAIM',
  'PARLOUR_CHAT',
  'PARLOUR_WEBHOOK_URL',
  'PARLOUR_WEBHOOK_SECRET',
  'PARLOUR_EVENTS',
  'PARLOUR_RATE_LIMIT',
  'PARLOUR_BURST_LIMIT',
  'PARLOUR_LOG_DAYS',
];

export async function resolveSettings({ resolveVariable }) {
  const stage = await resolveVariable('sls:stage');
  try {
    return readStageSettings(stage).values;
  } catch (error) {
    // The framework prints the stack of whatever is thrown here.
    throw Object.assign(error, { stack: error.message });
  }
}

/** The shell overrides the stage's file. An empty value is an absent one in both, and is left out. */
export function readStageSettings(stage, env = process.env) {
  const file = `.stages/${stage}.env`;
  const hasFile = existsSync(file);
  const inFile = hasFile ? settingsIn(parseFile(file)) : {};
  const inShell = settingsIn(env);
  const values = { ...inFile, ...inShell };
  // AWS_REGION is often set for other work, and must not move a stage that names its own region.
  const region = !values.PARLOUR_REGION && env.AWS_REGION?.trim();
  if (region) values.PARLOUR_REGION = region;

  const fromFile = hasFile ? `Settings come from ${file}.` : `There is no ${file}.`;
  const fromShell = `The shell sets ${[...Object.keys(inShell), ...(region ? ['AWS_REGION'] : [])].join(', ') || 'none'}.`;
  return { values, sources: `${fromFile} ${fromShell}` };
}

function settingsIn(variables) {
  return Object.fromEntries(NAMES.map((name) => [name, variables[name]?.trim()]).filter(([, value]) => value));
}

/** Line by line, because the parser passes over what it cannot read, and a lost line could leave a stage open. */
function parseFile(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  const entries = lines.flatMap((text, index) => {
    const line = text.trim();
    if (!line || line.startsWith('#')) return [];
    const place = `Line ${index + 1} of ${file}`;
    const name = /^(?:export )?([\w-]+)\s*=/.exec(line)?.[1];
    if (!name) throw new Error(`${place} must have the form NAME=value.`);
    if (!NAMES.includes(name)) throw new Error(`${place} sets ${name}, which is none of ${NAMES.join(', ')}.`);
    return [[name, parseEnv(`${name}=${line.slice(line.indexOf('=') + 1).trim()}`)[name]]];
  });
  return Object.fromEntries(entries);
}
