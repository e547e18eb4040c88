import type { PlayerProfile } from 'parlour/client';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { nameOf } from '../game/wording.ts';
import { ErrorPage, PageTitle } from '../shell/page.tsx';
import { SignInPanel } from '../signIn/SignIn.tsx';
import type { Catalogue } from '../state/catalogue.ts';
import { leaderboardLink, OWN_PAGE } from '../state/route.ts';
import { loadMe, mayChooseName, me } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { usePolled } from '../state/usePolled.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { NameField } from '../ui/fields.tsx';
import { DeleteData, Devices } from './Account.tsx';
import { Challenge } from './Challenge.tsx';
import { People } from './People.tsx';
import { BlockOrReport } from './PlayerCard.tsx';
import { useOwnProfile, useProfile } from './profiles.ts';
import { RatingTable } from './RatingTable.tsx';
import './players.css';

export function PlayerPage({ id, catalogue }: { id: string; catalogue: Catalogue }): VNode {
  const profile = useProfile(id);
  const viewer = usePolled(loadMe);
  const isOwn = !!profile && profile.player.id === viewer?.id;
  useLayoutEffect(() => void (isOwn && location.replace(OWN_PAGE)), [isOwn]);
  if (profile === null) {
    return (
      <ErrorPage title="No such player">They may have deleted their data, or the link has a slip in it.</ErrorPage>
    );
  }
  if (!profile || viewer === undefined || isOwn) return <p class="loading">Finding the player…</p>;
  return (
    <div class="stack narrow">
      <section class="felt banner">
        <Avatar seat={1} holder={profile.player} />
        <PageTitle>{nameOf(profile.player)}</PageTitle>
      </section>
      <Ratings ratings={profile.ratings} catalogue={catalogue} />
      <Challenge player={profile.player} catalogue={catalogue} />
      <BlockOrReport player={{ ...profile.player, name: nameOf(profile.player) }} />
    </div>
  );
}

/** It waits for no answer, so that a code can be entered, or the data deleted, even if the ratings do not load. */
export function OwnPage({ catalogue }: { catalogue: Catalogue }): VNode {
  const profile = useOwnProfile();
  const player = useStore(me);
  const isForGuests = useStore(mayChooseName);
  return (
    <div class="stack narrow">
      <section class="felt banner">
        <Avatar seat={0} holder={player ?? null} />
        <PageTitle>Your page</PageTitle>
        <p>
          {profile === null && isForGuests && 'You become a guest here when you first sit down.'}
          {player ? `You play as ${nameOf(player)}.` : '\u00a0'}
        </p>
      </section>
      {profile !== null && isForGuests && (
        <section class="panel fields" aria-label="Name">
          <NameField />
        </section>
      )}
      {profile !== null && <Ratings ratings={profile?.ratings} catalogue={catalogue} />}
      {profile !== null && <People />}
      <SignInPanel />
      {isForGuests && <Devices />}
      {profile !== null && <DeleteData />}
    </div>
  );
}

function Ratings({ ratings, catalogue }: { ratings?: PlayerProfile['ratings']; catalogue: Catalogue }): VNode {
  const rows = catalogue.flatMap(({ id, name }) =>
    ratings?.[id] ? { name, link: leaderboardLink(id), ...ratings[id] } : [],
  );
  return (
    <section class="panel" aria-label="Ratings">
      <h2>Ratings</h2>
      {rows.length ? (
        <RatingTable subject="Game" rows={rows} />
      ) : (
        <p class="muted">{ratings ? 'None yet. They come from quick matches and other rated games.' : 'Looking…'}</p>
      )}
    </section>
  );
}
