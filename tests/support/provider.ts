import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { listen } from './loopback.ts';

/** The keys of an OpenID Connect provider on loopback, and tokens that last an hour from `now`. */
export async function startProvider(now: number) {
  const state = { keys: [], fetches: 0, requests: 0, down: false };
  const server = await listen(
    createServer((request, response) => {
      state.requests++;
      if (state.down) return response.writeHead(502).end();
      const isKeys = request.url === '/keys';
      state.fetches += Number(isKeys);
      response.end(JSON.stringify(isKeys ? { keys: state.keys } : { jwks_uri: `${server.url}/keys` }));
    }),
  );
  const issuer = `${server.url}/`;
  const claims = { iss: issuer, aud: 'parlour', sub: 'auth0|ada@example.com', exp: now / 1000 + 3600 };
  async function addKey(alg) {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const kid = `key-${state.keys.length}`;
    state.keys.push({ ...(await exportJWK(publicKey)), kid });
    return (changes = {}) => new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg, kid }).sign(privateKey);
  }
  return Object.assign(state, server, { issuer, claims, addKey });
}
