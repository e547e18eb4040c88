export { conformance, type Check } from './conformance.ts';
export type { ConformanceOptions, Setting } from './options.ts';
export {
  startStage,
  type StageAnswer,
  type StageHandler,
  type StageOptions,
  type StageRequest,
  type TestStage,
} from './startStage.ts';
