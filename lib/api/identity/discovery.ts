export const FETCH_MS = 2000;

/** What Parlour reads of a provider's description of itself. */
interface Discovered {
  readonly jwks_uri: string;
  readonly token_endpoint?: string;
  readonly revocation_endpoint?: string;
}

export async function discover(issuer: string): Promise<Discovered> {
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const response = await fetch(address, { signal: AbortSignal.timeout(FETCH_MS) });
  const configuration = response.ok ? ((await response.json()) as Partial<Discovered>) : {};
  if (!configuration.jwks_uri) throw new Error(`${address} answered ${response.status} and named no jwks_uri.`);
  return configuration as Discovered;
}
