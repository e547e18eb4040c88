import type { VNode } from 'preact';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import type { FindRules } from '../../engine/rules.ts';
import type { Story } from '../boards/board.ts';
import { savedCommitment } from '../game/useGame.ts';
import { projectVersion } from '../project.ts';
import { parlour, tokenSubject } from '../state/session.ts';
import { useHasFailed, usePolled } from '../state/usePolled.ts';
import { Button } from '../ui/Button.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';
import type { Audit } from './audit.ts';

const RECORD = 'the Record';
const NO_ENGINE: Audit = { verdict: 'unreadable', reason: 'The engine did not load. Reload the page to try again.' };

const ICONS: Record<Audit['verdict'], IconName> = {
  verified: 'tick',
  committed: 'die',
  mismatch: 'cross',
  unreadable: 'cross',
};

type Props = Story & { chance: string };

/** An open table's Record may be very long, so it is fetched only when the player asks. */
export function FairPlay(props: Props): VNode {
  const { game, chance } = props;
  const [isWanted, setWanted] = useState(!game.openTable);
  if (game.reveal && isWanted) return <Check {...props} />;
  return (
    <div class="fair-play">
      <Icon name="die" />
      {game.reveal ? (
        <Button onPress={() => setWanted(true)}>Check {chance}</Button>
      ) : (
        <p>The server keeps this game’s seed, so what was hidden stays hidden. There is no Record to check.</p>
      )}
    </div>
  );
}

/** Checks the finished game in this browser, as far as it can, and offers its Record. */
function Check({ game, events, chance }: Props): VNode {
  const { id, rules, rulesVersion } = game;
  const check = useCallback(async () => {
    const record = await parlour.record(id);
    const loading = [import('./audit.ts'), projectVersion(rules, rulesVersion)?.rules?.()] as const;
    const loaded = await Promise.all(loading).catch(() => null);
    if (!loaded) return { record, ...NO_ENGINE };
    const [{ audit, auditSeed }, published] = loaded;
    if (!published) return { record, ...auditSeed(record, savedCommitment(id)) };
    const findRules: FindRules = (named, version) =>
      named === rules && version === rulesVersion ? published : undefined;
    return { record, ...audit(record, { game, events, viewer: tokenSubject() }, savedCommitment(id), findRules) };
  }, [id]);
  const checked = usePolled(check, RECORD);
  const progress = useHasFailed(RECORD)
    ? `This browser cannot check ${chance} without the Record.`
    : `Checking ${chance}…`;
  return (
    <div class={`fair-play ${checked?.verdict ?? ''}`}>
      <Icon name={checked ? ICONS[checked.verdict] : 'clock'} />
      <p role="status">{checked ? describeAudit(checked, chance, id) : progress}</p>
      {checked && <Download name={`parlour-${id}.json`} data={checked.record} />}
    </div>
  );
}

function describeAudit({ verdict, reason }: Audit, chance: string, id: string): string {
  if (verdict === 'unreadable') return `This browser could not check ${chance}. ${reason}`;
  if (verdict === 'mismatch') return `This game failed the check. ${reason}`;
  const commitment = savedCommitment(id) ? 'the commitment that it saw before the end' : 'the Record’s commitment';
  if (verdict === 'committed') {
    return `This browser checked only that the seed fits ${commitment}. It does not have the rules, so it cannot tell whether ${chance} followed from the seed.`;
  }
  return `This browser checked ${chance}: it replayed every move from the seed, which fits ${commitment}.`;
}

function Download({ name, data }: { name: string; data: object }): VNode {
  const url = useMemo(
    () => URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' })),
    [data],
  );
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <a href={url} download={name}>
      Download the Record
    </a>
  );
}
