import { useEffect, useMemo, useState } from 'preact/hooks';

export function useMedia(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const [matches, setMatches] = useState(media.matches);
  useEffect(() => {
    media.onchange = () => setMatches(media.matches);
    return () => void (media.onchange = null);
  }, [media]);
  return matches;
}
