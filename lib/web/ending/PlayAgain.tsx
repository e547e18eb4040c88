import type { NewGame } from 'parlour/client';
import type { VNode } from 'preact';
import type { Story } from '../boards/board.ts';
import { lastPlay, seatedAt } from '../game/holders.ts';
import { openTableAction } from '../home/tables.ts';
import { broughtTo } from '../home/Terms.tsx';
import { useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { tokenSubject } from '../state/session.ts';
import { Button } from '../ui/Button.tsx';

/** A table closes with its last person's seat, so one who lost all to bots cannot sit down again. This opens its like. */
export function PlayAgain({ game, events, rules }: Story & { rules: RulesEntry }): VNode | null {
  const [run, busy] = useAction('new game');
  const last = lastPlay(events);
  const then = last && seatedAt(game, events, last, tokenSubject());
  const bots = then?.seats.flatMap((holder) => holder?.bot ?? []) ?? [];
  if (bots.length === 0 || then?.you === null || rules.retired || !rules.allowBots) return null;

  const { options, visibility, hints, reveal, turnSeconds, bankSeconds, incrementSeconds } = game;
  const time = {
    turnSeconds: turnSeconds ?? 0,
    bankSeconds: bankSeconds ?? 0,
    incrementSeconds: incrementSeconds ?? 0,
  };
  const request = { rules: rules.id, options, visibility, hints, reveal, bots, ...time, ...broughtTo(rules.id) };
  const open = (): void => run(openTableAction(rules, { ...(request as NewGame), players: game.seats.length }));
  return (
    <Button primary onPress={!busy && open}>
      Play again
    </Button>
  );
}
