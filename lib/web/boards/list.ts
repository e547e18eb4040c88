// The boards of the built-in games, by id. Each is an export, so that an app holds only those of its own games.
export { basicRummyBoard as 'basic-rummy' } from './basic-rummy/board.tsx';
export { ginRummyBoard as 'gin-rummy' } from './gin-rummy/board.tsx';
export { holdemCover as holdem, tournamentCover as 'holdem-tournament' } from './holdem/cover.tsx';
export { pigBoard as pig } from './pig/board.tsx';
export { rummyBoard as rummy } from './rummy/board.tsx';
