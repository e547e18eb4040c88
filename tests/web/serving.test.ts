import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { providerAddresses } from '../../lib/api/http/providerAddresses.ts';
import { serveWebApp } from '../../lib/api/http/webApp.ts';
import { readBasicSettings } from '../../lib/api/settings.ts';
import { listen } from '../support/loopback.ts';
import { ensureBuilt } from '../support/server.ts';
import { MAX_FIRST_LOAD_BYTES } from '../support/sizes.ts';

const app = { script: 'main-A.js', style: 'main-B.css', files: { 'main-A.js': 'alert("é")', 'main-B.css': 'p{}' } };
const get = (file?, headers = {}, env = {}) =>
  serveWebApp(app, { headers, ...(file && { pathParameters: { file } }) }, readBasicSettings(env));
const connectSources = (host, PARLOUR_SOCKET_URL) =>
  /connect-src ([^;]*)/.exec(get(undefined, { host }, { PARLOUR_SOCKET_URL }).headers['content-security-policy'])[1];

test('the page names the built files, allows nothing inline, and is checked on every visit', () => {
  const { body, headers } = get();
  expect(body).toContain('src="assets/main-A.js"');
  expect(body).toContain('href="assets/main-B.css"');
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  expect(headers['cache-control']).toBe('no-cache');
});

test.each([
  [undefined, 'example.com', "'self'"],
  ['wss://sockets.example.com/prod', 'example.com', "'self' wss://sockets.example.com"],
  ['ws://{host}:3001', '192.168.1.20:3000', "'self' ws://192.168.1.20:3001"],
  ['ws://{host}:3001', '[fd00::1]:3000', "'self' ws://*:3001"],
  ['ws://{host}:3001', "evil; script-src 'unsafe-inline'", "'self' ws://localhost:3001"],
])('with the socket at %s, a page from %s may connect to %s', (socketUrl, host, sources) => {
  expect(connectSources(host, socketUrl)).toBe(sources);
});

test('a file is compressed for those who can take it, and cached for good', () => {
  const { body, headers, isBase64Encoded } = get('main-A.js', { 'accept-encoding': 'br, gzip;q=0.8' });
  expect(gunzipSync(Buffer.from(body, 'base64')).toString()).toBe(app.files['main-A.js']);
  expect(isBase64Encoded).toBe(true);
  expect(headers).toMatchObject({ 'content-encoding': 'gzip', 'cache-control': expect.stringContaining('immutable') });
});

test.each([undefined, 'identity', 'gzip;q=0, br'])('a file is sent as it is for Accept-Encoding: %s', (accepted) => {
  const { body, headers } = get('main-B.css', { 'accept-encoding': accepted });
  expect([body, headers['content-type'], headers['content-encoding']]).toEqual([
    'p{}',
    'text/css; charset=utf-8',
    undefined,
  ]);
});

test.each(['main-OLD.js', 'constructor', '../package.json'])('%s is not found', (file) => {
  expect(() => get(file)).toThrow(expect.objectContaining({ code: 'not-found' }));
});

test('the first load is small, and leaves the engine for later', () => {
  ensureBuilt();
  const loadAsABrowserWould = `
    const { handler } = await import('./dist/functions/system/web.mjs');
    const { gunzipSync } = await import('node:zlib');
    const get = async (file) => {
      const event = { headers: { 'accept-encoding': 'gzip' }, pathParameters: file && { file } };
      return Buffer.from((await handler(event)).body, 'base64');
    };
    const files = new Set([/assets\\/([\\w-]+\\.js)/.exec(gunzipSync(await get()))[1]]);
    const loaded = { bytes: 0, text: '' };
    for (const file of files) {
      const zipped = await get(file);
      loaded.bytes += zipped.length;
      loaded.text += gunzipSync(zipped);
      for (const [, next] of loaded.text.matchAll(/(?:from|import)"\\.\\/([\\w-]+\\.js)"/g)) files.add(next);
    }
    console.log(JSON.stringify(loaded));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', loadAsABrowserWould], {
    env: process.env,
  });
  const { bytes, text } = JSON.parse(output.toString().trim().split('\n').at(-1));
  expect(bytes).toBeLessThan(MAX_FIRST_LOAD_BYTES);
  expect(text).toContain('Pull up a chair');
  expect(text).not.toContain('does not follow');
});

describe('with sign-in', () => {
  const settings = readBasicSettings({
    PARLOUR_OIDC_ISSUER: 'https://id.example/pool, id.example/pool',
    PARLOUR_OIDC_CLIENT_ID: '"><script>',
    PARLOUR_GUESTS: 'No',
  });

  test('the page is told of the provider, as text, and may call its hosts', () => {
    const addresses = ['https://id.example/pool', 'https://id.example/token', 'https://a;script-src/', 'data:,'];
    const { body, headers } = serveWebApp(app, { headers: {} }, settings, addresses);
    const told = /name="sign-in" content="([^"<>]*)"/.exec(body)[1];
    expect(JSON.parse(told.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)))).toEqual({
      issuer: 'https://id.example/pool',
      clientId: '"><script>',
      guests: false,
    });
    expect(headers['content-security-policy']).toContain("connect-src 'self' https://id.example;");
  });

  test('a provider that is down is asked again after a pause, and its hosts are then kept through an outage', async () => {
    let isUp = false;
    const described = JSON.stringify({ jwks_uri: 'keys', token_endpoint: 'https://tokens.example/' });
    const { url, close } = await listen(createServer((_, response) => response.end(isUp ? described : '{}')));
    const faults = [];
    const at = (seconds) => providerAddresses(url, seconds * 1000, (fault) => faults.push(fault));
    const found = [await at(0)];
    isUp = true;
    found.push(await at(29), await at(30));
    isUp = false;
    found.push(await at(4000));
    await close();
    const both = [url, 'https://tokens.example/'];
    expect([found, faults.length]).toEqual([[[url], [url], both, both], 2]);
  });
});
