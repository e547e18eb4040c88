import type { VNode } from 'preact';
import './players.css';

interface Row {
  readonly place?: number;
  readonly name: string;
  readonly link: string;
  readonly rating: number;
  readonly games: number;
  readonly provisional?: boolean;
  /** Whether it is the viewer's, among those of others. */
  readonly isOwn?: boolean;
}

/** One game's players, or one player's games. `subject` says which. */
export function RatingTable({ subject, rows }: { subject: string; rows: readonly Row[] }): VNode {
  const isRanked = rows.some(({ place }) => place);
  return (
    <table class="ratings">
      <thead>
        <tr>
          {isRanked && (
            <th scope="col" aria-label="Place">
              #
            </th>
          )}
          <th scope="col" class="subject">
            {subject}
          </th>
          <th scope="col">Rating</th>
          <th scope="col">Games</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.link} aria-current={row.isOwn}>
            {isRanked && <td>{row.place}</td>}
            <th scope="row" class="subject">
              <a href={row.link}>{row.name}</a>
              {row.isOwn && <small> you</small>}
              {row.provisional && <small class="provisional"> provisional</small>}
            </th>
            <td class="rating">{row.rating}</td>
            <td>{row.games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
