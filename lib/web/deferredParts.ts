// The components that the first load leaves out. It uses each through `deferred`, and imports only their types.
export { Review } from './boards/pig/Review.tsx';
export { PlainSurface } from './boards/plain/Surface.tsx';
export { Chat } from './chat/Chat.tsx';
export { Ending } from './ending/Ending.tsx';
export { HowToPlay } from './game/HowToPlay.tsx';
export { LeaveTable, SitDialog, TableNews, TablePanel } from './game/OpenTable.tsx';
export { QuickMatch } from './game/QuickMatch.tsx';
export { WaitingRoom } from './game/WaitingRoom.tsx';
export { Queues } from './home/Queues.tsx';
export { Leaderboard } from './players/Leaderboard.tsx';
export { PlayerCard } from './players/PlayerCard.tsx';
export { OwnPage, PlayerPage } from './players/PlayerPage.tsx';
export { Elsewhere } from './shell/Elsewhere.tsx';
