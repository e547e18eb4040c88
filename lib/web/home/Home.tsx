import type { VNode } from 'preact';
import { PageTitle } from '../shell/PageTitle.tsx';
import type { Catalogue } from '../state/catalogue.ts';
import { preferredRules } from '../state/preferences.ts';
import { useStore } from '../state/store.ts';
import { GameLists } from './GameLists.tsx';
import { GamePicker } from './GamePicker.tsx';
import { JoinByCode } from './JoinByCode.tsx';
import { NewGame } from './NewGame.tsx';
import './home.css';

export function Home({ catalogue }: { catalogue: Catalogue }): VNode {
  const preferred = useStore(preferredRules);
  const chosen = catalogue.find(({ id }) => id === preferred) ?? catalogue[0];
  return (
    <div class="columns">
      <div class="stack">
        <section class="felt welcome">
          <PageTitle>Pull up a chair</PageTitle>
          <GamePicker catalogue={catalogue} chosen={chosen?.id} onChoose={preferredRules.set} />
        </section>
        {chosen && <NewGame key={chosen.id} rules={chosen} />}
      </div>
      <div class="stack">
        <JoinByCode />
        <GameLists catalogue={catalogue} />
      </div>
    </div>
  );
}
