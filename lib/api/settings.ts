import { DAY_MS } from '../game/clock.ts';
import { NOTICE_TYPES } from '../game/outbox.ts';
import type { Notice } from '../service/answers.ts';
import type { Limits } from '../service/context.ts';
import { DEFAULT_SHARDS, MAX_SHARDS } from '../store/shards.ts';
import { normalOrigin } from './origins.ts';

export type Variables = Readonly<Record<string, string | undefined>>;

/** Reads a variable's text, which is undefined if it is not set. Throws on a value that makes no sense. */
type Reader<Value> = (text: string | undefined, name: string) => Value;
type Rows = Record<string, readonly [name: string, read: Reader<unknown>]>;
type Values<T extends Rows> = { readonly [Field in keyof T]: ReturnType<T[Field][1]> };

/** The periods for which CloudWatch can keep logs. */
const LOG_DAYS = [
  1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
];

/** What an operator may set for the functions. A row here is a field of `Settings`, and a variable of every function. */
const FOR_FUNCTIONS = {
  /**
   * The origins whose pages may call, such as `https://cards.example`, `https://*.cards.example` for its subdomains
   * alone, or `http://localhost:*`. Default: any.
   */
  origins: ['PARLOUR_ORIGINS', originList],
  /** For each IPv4 address or IPv6 /64. Default: 300. */
  signUpsPerHour: ['PARLOUR_SIGNUPS_PER_HOUR', count(300)],
  /** How many games each player may create or join. Default: 120. */
  gamesPerHour: ['PARLOUR_GAMES_PER_HOUR', count(120)],
  /** How long a finished game is kept. Default: 90. */
  retentionDays: ['PARLOUR_RETENTION_DAYS', count(90)],
  /** `off` refuses sign-ups and guest tokens. */
  guests: ['PARLOUR_GUESTS', onOrOff],
  /** The `iss` of your own provider's tokens, in each of its spellings. It needs an audience or a client id too. */
  oidcIssuers: ['PARLOUR_OIDC_ISSUER', issuerList],
  /** The audiences that a token may have in its `aud`, or else its `azp` or `client_id`. */
  oidcAudience: ['PARLOUR_OIDC_AUDIENCE', anyText],
  /** The client that the web app signs in as. It also counts as an audience. */
  oidcClientId: ['PARLOUR_OIDC_CLIENT_ID', anyText],
  /** The provider's keys, if it has no `/.well-known/openid-configuration`. */
  oidcJwksUrl: ['PARLOUR_OIDC_JWKS_URL', anyText],
  /**
   * The claims to try for a player's name. Default: `name`, `preferred_username`, `nickname`, `cognito:username`,
   * `username`.
   */
  oidcNameClaim: ['PARLOUR_OIDC_NAME_CLAIM', anyText],
  /** `off` refuses chat. */
  chat: ['PARLOUR_CHAT', onOrOff],
  /** Where notices are posted. */
  webhookUrl: ['PARLOUR_WEBHOOK_URL', webhookAddress],
  /** What signs them. It is the only setting that a deploy takes from the shell, so that you need not commit it. */
  webhookSecrets: ['PARLOUR_WEBHOOK_SECRET', secretList],
  /** The types of notice that you want. Default: all. */
  events: ['PARLOUR_EVENTS', noticeTypes],
  /**
   * How many shards new games are spread over, up to 256. The sweep gives each busy shard a worker. Allow one for every
   * 7,000 games that may fall due in the same minute. Default: 4.
   *
   * It can change at any time. The sweep goes on reading every shard that the table has had, with three queries a
   * minute for each.
   */
  sweepShards: ['PARLOUR_SWEEP_SHARDS', count(DEFAULT_SHARDS, MAX_SHARDS)],
} as const satisfies Rows;

/** What an operator may set for the stack, which no function reads. serverless.yml uses these, and has their defaults. */
const FOR_STACK = {
  /** The AWS region. A deploy needs this, `--region` or `provider.region`. */
  region: ['PARLOUR_REGION', matching(/^[a-z]+(-[a-z]+)+-\d+$/, "a region's code, such as eu-west-1")],
  /**
   * How many couriers deliver notices at once for each shard of the table's stream, up to 10. Raise it if a listener is
   * slow. Default: 1.
   *
   * A new table has about four shards, and each busy lane takes one of the account's concurrent calls.
   */
  courierLanes: ['PARLOUR_COURIER_LANES', matching(/^([1-9]|10)$/, 'a whole number from 1 to 10')],
  /** The stream of a table that you have restored. */
  streamArn: ['PARLOUR_STREAM_ARN', anyText],
  /**
   * Requests a second on each route, from all clients together. Past it the gateway answers 429. `/v1/openapi.json` is
   * always held to 5. Default: 500.
   */
  rateLimit: ['PARLOUR_RATE_LIMIT', matching(/^\d*\.?\d+$/, 'a number, 0 or more')],
  /** The burst that is allowed above that rate. Default: 1000. */
  burstLimit: ['PARLOUR_BURST_LIMIT', matching(/^\d+$/, 'a whole number, 0 or more')],
  /** How long logs are kept, as a period that CloudWatch offers. Default: 30. */
  logDays: ['PARLOUR_LOG_DAYS', matching(new RegExp(`^(${LOG_DAYS.join('|')})$`), `one of ${LOG_DAYS.join(', ')}`)],
} as const satisfies Rows;

export const FUNCTION_SETTINGS: readonly string[] = Object.values(FOR_FUNCTIONS).map(([name]) => name);
export const SETTING_NAMES = [...FUNCTION_SETTINGS, ...Object.values(FOR_STACK).map(([name]) => name)];

export interface Provider {
  /** Spellings of one issuer. Discovery and players' ids go by the first. */
  readonly issuers: readonly [string, ...string[]];
  readonly audiences: readonly string[];
  readonly jwksUrl?: string;
  /** Where to look for a player's name, in place of the usual claims. */
  readonly nameClaims?: readonly string[];
}

export interface WebhookSettings {
  readonly url: string;
  /** Each signs every notice, so that a receiver can change from one to the next. Empty where nothing is signed. */
  readonly secrets: readonly string[];
}

const OFF = /^(off|false|no|0)$/i;

/** The least that the Standard Webhooks specification allows. */
const SECRET_BYTES = 24;
const SECRET = /^whsec_([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const MAKE_A_SECRET = 'Make one with: echo whsec_$(openssl rand -base64 32)';

/** All that it takes to answer and to log. Reading these cannot fail, so a fault in the others can be reported. */
export interface BasicSettings {
  readonly serviceName: string;
  readonly stageName: string;
  /** `json`, `text` or `off`. */
  readonly log: string;
  /** As browsers write them in `Origin` but for wildcards, or `*` for any. */
  readonly origins: readonly string[];
  /** Where clients connect. `{host}` stands for the host that the request was sent to. */
  readonly socketUrl?: string;
  /** What the web app is told, if it signs players in. */
  readonly signIn?: { readonly issuer: string; readonly clientId: string; readonly guests: boolean };
}

export interface Settings extends BasicSettings, Values<typeof FOR_FUNCTIONS> {
  readonly table: string;
  readonly dynamodbUrl?: string;
  /** Where functions post to a connection. */
  readonly socketEndpoint?: string;
  readonly limits: Limits;
  readonly provider?: Provider;
  readonly webhook?: WebhookSettings;
}

export function readBasicSettings(env: Variables): BasicSettings {
  const [issuer] = itemsOf(textOf(env, 'PARLOUR_OIDC_ISSUER') ?? '');
  const clientId = textOf(env, 'PARLOUR_OIDC_CLIENT_ID');
  const guests = !OFF.test(textOf(env, 'PARLOUR_GUESTS') ?? '');
  return {
    serviceName: textOf(env, 'PARLOUR_SERVICE') ?? 'parlour',
    stageName: textOf(env, 'PARLOUR_STAGE') ?? 'local',
    log: textOf(env, 'PARLOUR_LOG') ?? 'json',
    origins: itemsOf(textOf(env, 'PARLOUR_ORIGINS') ?? '*').flatMap((origin) => normalOrigin(origin) ?? []),
    socketUrl: textOf(env, 'PARLOUR_SOCKET_URL'),
    signIn: issuer && clientId ? { issuer, clientId, guests } : undefined,
  };
}

/** Throws on a value that makes no sense: guessing could leave a stage open that was meant to be closed. */
export function readSettings(env: Variables): Settings {
  const read = <Value>(name: string, reader: Reader<Value>): Value => reader(textOf(env, name), name);
  const values = readRows(FOR_FUNCTIONS, env);
  const quotas = read('PARLOUR_QUOTAS', onOrOff);
  return {
    ...readBasicSettings(env),
    ...values,
    table: read('PARLOUR_TABLE', required),
    dynamodbUrl: textOf(env, 'PARLOUR_DYNAMODB_URL'),
    socketEndpoint: textOf(env, 'PARLOUR_SOCKET_ENDPOINT'),
    limits: {
      signUpsPerHour: quotas ? values.signUpsPerHour : null,
      gamesPerHour: quotas ? values.gamesPerHour : null,
      retentionMs: values.retentionDays * DAY_MS,
      chat: values.chat,
      sweepShards: values.sweepShards,
    },
    provider: providerOf(values),
    webhook: webhookOf(values, read('PARLOUR_SIGNING', onOrOff)),
  };
}

/** Throws on a value that would fail a deploy halfway. */
export function checkStackSettings(env: Variables): void {
  readRows(FOR_STACK, env);
}

/** `host` is the request's own header, which anyone can fill with anything. */
export function socketUrlFor({ socketUrl }: BasicSettings, host = ''): string | null {
  const hostname = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?$/i.exec(host)?.[1] ?? 'localhost';
  return socketUrl?.replace('{host}', hostname) ?? null;
}

function readRows<T extends Rows>(table: T, env: Variables): Values<T> {
  const values = Object.entries(table).map(([field, [name, read]]) => [field, read(textOf(env, name), name)]);
  return Object.fromEntries(values) as Values<T>;
}

/** An empty variable is an absent one, because a deployed function gets every setting, set or not. */
function textOf(env: Variables, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function providerOf(values: Values<typeof FOR_FUNCTIONS>): Provider | undefined {
  const { oidcIssuers, oidcAudience, oidcClientId, oidcJwksUrl: jwksUrl, oidcNameClaim } = values;
  if (oidcIssuers.length === 0 && !oidcAudience && !oidcClientId) return undefined;
  const issuer = required(oidcIssuers[0], 'PARLOUR_OIDC_ISSUER');
  const [name, keysAt] = jwksUrl ? ['PARLOUR_OIDC_JWKS_URL', jwksUrl] : ['PARLOUR_OIDC_ISSUER', issuer];
  requireAddress(keysAt, name);
  // The web app finds the provider by its issuer, wherever the keys are.
  if (oidcClientId) requireAddress(issuer, 'PARLOUR_OIDC_ISSUER');
  const audience = required(oidcAudience ?? oidcClientId, 'PARLOUR_OIDC_AUDIENCE');
  return {
    issuers: [issuer, ...oidcIssuers.slice(1)],
    // One audience may itself hold a comma.
    audiences: [...new Set([...itemsOf(audience), audience, oidcClientId ?? audience])],
    jwksUrl,
    nameClaims: oidcNameClaim ? itemsOf(oidcNameClaim) : undefined,
  };
}

function requireAddress(text: string, name: string): void {
  if (!/^https?:\/\/./.test(text))
    throw new Error(`${name} needs an address such as https://example.com, not "${text}".`);
}

function webhookOf(values: Values<typeof FOR_FUNCTIONS>, signs: boolean): WebhookSettings | undefined {
  const { webhookUrl: url, webhookSecrets: secrets } = values;
  if (!url) return undefined;
  if (secrets.length > 0 || !signs) return { url, secrets };
  throw new Error(`PARLOUR_WEBHOOK_URL is set and PARLOUR_WEBHOOK_SECRET is not. ${MAKE_A_SECRET}`);
}

function originList(text = '*', name: string): readonly string[] {
  return itemsOf(text).map((written) => {
    const origin = normalOrigin(written);
    if (origin) return origin;
    throw new Error(
      `${name} lists "${written}", which is no page's origin. Write a scheme and a host with no path, such as https://cards.example, https://*.cards.example or http://localhost:*, with commas between.`,
    );
  });
}

/** Two providers may each have a subject of the same name, who would then be one player. */
function issuerList(text = '', name: string): string[] {
  const issuers = itemsOf(text);
  const bare = (issuer = ''): string => issuer.replace(/^https?:\/\/|\/$/g, '');
  const stranger = issuers.find((other) => bare(other) !== bare(issuers[0]));
  if (!stranger) return issuers;
  throw new Error(
    `${name} may list only spellings of one issuer, which differ in their scheme or last slash, not "${issuers[0]}" and "${stranger}".`,
  );
}

/** Its error does not show the value, since an address may hold a token. */
function webhookAddress(text: string | undefined, name: string): string | undefined {
  if (!text || (/^https?:\/\/[^/@]+([/?]|$)/i.test(text) && URL.canParse(text))) return text;
  throw new Error(`${name} needs an address such as https://example.com/hook, with no user or password.`);
}

function secretList(text = '', name: string): string[] {
  const secrets: string[] = text.match(/[^\s,]+/g) ?? [];
  if (secrets.every((each) => SECRET.test(each) && Buffer.byteLength(each.slice(6), 'base64') >= SECRET_BYTES))
    return secrets;
  throw new Error(`${name} must be whsec_ and then ${SECRET_BYTES} bytes or more in base64. ${MAKE_A_SECRET}`);
}

/** The notices that are wanted: all, unless some are named. */
function noticeTypes(text = '', name: string): Notice['type'][] {
  const named = itemsOf(text.toLowerCase());
  const unknown = named.find((each) => !NOTICE_TYPES.some((type) => type === each));
  if (unknown) throw new Error(`${name} lists "${unknown}", which is none of ${NOTICE_TYPES.join(', ')}.`);
  return NOTICE_TYPES.filter((type) => named.length === 0 || named.includes(type));
}

function anyText(text: string | undefined): string | undefined {
  return text;
}

function required(text: string | undefined, name: string): string {
  if (!text) throw new Error(`${name} is not set.`);
  return text;
}

function onOrOff(text = 'on', name: string): boolean {
  if (/^(on|true|yes|1)$/i.test(text)) return true;
  if (OFF.test(text)) return false;
  throw new Error(`${name} must be on or off, not "${text}".`);
}

function count(fallback: number, most = Infinity): Reader<number> {
  return (text, name) => {
    const value = Number(text ?? fallback);
    if (Number.isInteger(value) && value > 0 && value <= most) return value;
    throw new Error(
      `${name} must be a whole number ${most < Infinity ? `from 1 to ${most}` : 'above 0'}, not "${text}".`,
    );
  };
}

function matching(pattern: RegExp, wanted: string): Reader<string | undefined> {
  return (text, name) => {
    if (text === undefined || pattern.test(text)) return text;
    throw new Error(`${name} must be ${wanted}, not "${text}".`);
  };
}

function itemsOf(list: string): string[] {
  return list.split(',').flatMap((item) => item.trim() || []);
}
