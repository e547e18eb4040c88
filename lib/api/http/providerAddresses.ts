// The page's policy must name every host that signing in calls, and a provider's tokens may come from another than its own.
import { discover } from '../identity/discovery.ts';

/** So that a provider which is down holds up few loads of the page. */
const PAUSE_MS = 30_000;
const KEPT_MS = 3_600_000;

const byIssuer = new Map<string, { readonly until: number; readonly endpoints: Promise<string[]> }>();

/** Never fails. While the provider cannot be asked, it gives what was known before, or else the issuer alone. */
export async function providerAddresses(
  issuer: string,
  now: number,
  report: (fault: unknown) => void,
): Promise<string[]> {
  const known = byIssuer.get(issuer);
  if (known && now < known.until) return known.endpoints;
  const endpoints: Promise<string[]> = discover(issuer).then(
    ({ token_endpoint, revocation_endpoint }) => [issuer, token_endpoint ?? [], revocation_endpoint ?? []].flat(),
    (fault: unknown) => {
      report(fault);
      byIssuer.set(issuer, { until: now + PAUSE_MS, endpoints });
      return known?.endpoints ?? [issuer];
    },
  );
  byIssuer.set(issuer, { until: now + KEPT_MS, endpoints });
  return endpoints;
}
