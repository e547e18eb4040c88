import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { Refusal } from '../../service/refusals.ts';
import { socketUrlFor, type BasicSettings } from '../settings.ts';
import { compressed, type Reply } from './replies.ts';
import { headerOf } from './request.ts';

/**
 * What the build makes of lib/web: the names of the two entry files, and every file by its hashed name. It is compiled
 * into the function, so that a stage needs no bucket.
 */
export interface WebApp {
  readonly script: string;
  readonly style: string;
  readonly files: Readonly<Record<string, string>>;
}

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><rect width='32' height='32' rx='7' fill='#17553f'/>" +
  "<path d='M9 9h0M23 9h0M16 16h0M9 23h0M23 23h0' stroke='#f6efe0' stroke-width='6' stroke-linecap='round'/></svg>";

/** Answers `GET /` with the page, and `GET /assets/{file}` with one of the build's files. `provider` has the addresses that signing in calls. */
export function serveWebApp(
  app: WebApp,
  event: APIGatewayProxyEventV2,
  settings: BasicSettings,
  provider: readonly string[] = [],
): Reply {
  const file = event.pathParameters?.file;
  if (file === undefined) {
    return textReply(event, pageOf(app, settings), 'text/html', {
      'cache-control': 'no-cache',
      'content-security-policy': policyFor([socketUrlFor(settings, headerOf(event, 'host')) ?? '', ...provider]),
      'referrer-policy': 'no-referrer',
    });
  }
  const text = Object.hasOwn(app.files, file) ? app.files[file] : undefined;
  if (text === undefined) throw new Refusal('not-found', 'There is no such file. Reload the page to get the new app.');
  const type = file.endsWith('.css') ? 'text/css' : 'text/javascript';
  return textReply(event, text, type, { 'cache-control': 'public, max-age=31536000, immutable' });
}

/** Its addresses are relative, so that it works under any prefix that a proxy adds. */
function pageOf({ script, style }: WebApp, { signIn }: BasicSettings): string {
  const told = signIn ? `<meta name="sign-in" content="${escaped(JSON.stringify(signIn))}">\n` : '';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="Card and dice games, with friends or against bots.">
${told}<title>Parlour</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="assets/${style}">
<script type="module" src="assets/${script}"></script>
</head>
<body><noscript>Parlour needs JavaScript.</noscript></body>
</html>
`;
}

function escaped(text: string): string {
  return text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function policyFor(addresses: readonly string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    'img-src data:',
    ["connect-src 'self'", ...new Set(addresses.flatMap(sourceOf))].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** A policy has no way to spell an IPv6 address, so one is allowed by its port. */
function sourceOf(address: string): string[] {
  const source = URL.canParse(address) ? new URL(address).origin.replace(/\[.*\]/, '*') : '';
  // A host may hold a semicolon, which would start another directive.
  return /^\w+:\/\/[\w.*:-]+$/.test(source) ? [source] : [];
}

function textReply(event: APIGatewayProxyEventV2, body: string, type: string, own: Reply['headers']): Reply {
  const headers = { ...own, 'content-type': `${type}; charset=utf-8`, 'x-content-type-options': 'nosniff' };
  return compressed({ statusCode: 200, headers, body }, headerOf(event, 'accept-encoding'));
}
