import type { VNode } from 'preact';
import { useCallback, useEffect, useMemo } from 'preact/hooks';
import type { FindRules } from '../../engine/rules.ts';
import type { Story } from '../boards/board.ts';
import { savedCommitment } from '../game/useGame.ts';
import { projectGame } from '../project.ts';
import { parlour } from '../state/session.ts';
import { useHasFailed, usePolled } from '../state/usePolled.ts';
import { Icon } from '../ui/Icon.tsx';
import type { Audit } from './audit.ts';

const RECORD = 'the Record';
const NO_ENGINE: Audit = { verdict: 'unreadable', reason: 'The engine did not load. Reload the page to try again.' };

/** Replays the finished game in this browser, and offers its Record. */
export function FairPlay({ game, events, chance }: Story & { chance: string }): VNode {
  const { id, rules } = game;
  const check = useCallback(async () => {
    const record = await parlour.record(id);
    const loaded = await Promise.all([import('./audit.ts'), projectGame(rules)?.rules()]).catch(() => null);
    if (!loaded) return { record, ...NO_ENGINE };
    const [{ audit }, versions] = loaded;
    const findRules: FindRules = (named, version) =>
      versions?.find((each) => each.contract.id === named && each.version === version);
    return { record, ...audit(record, { game, events }, savedCommitment(id), findRules) };
  }, [id]);
  const checked = usePolled(check, RECORD);
  const progress = useHasFailed(RECORD)
    ? `This browser cannot check ${chance} without the Record.`
    : `Checking ${chance}…`;
  return (
    <div class={`fair-play ${checked?.verdict ?? ''}`}>
      <Icon name={!checked ? 'clock' : checked.verdict === 'verified' ? 'tick' : 'cross'} />
      <p role="status">{checked ? describeAudit(checked, chance, id) : progress}</p>
      {checked && <Download name={`parlour-${id}.json`} data={checked.record} />}
    </div>
  );
}

function describeAudit({ verdict, reason }: Audit, chance: string, id: string): string {
  if (verdict === 'unreadable') return `This browser could not check ${chance}. ${reason}`;
  if (verdict === 'mismatch') return `This game failed the check. ${reason}`;
  const when = savedCommitment(id)
    ? 'which fits the commitment that it saw before the end'
    : 'which fits the Record’s commitment';
  return `This browser checked ${chance}: it replayed every move from the seed, ${when}.`;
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
