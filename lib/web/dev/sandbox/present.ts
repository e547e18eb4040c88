export { presentGame } from '../../../service/play/present.ts';
