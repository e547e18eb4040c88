// A bad setting would fail the deploy halfway, or deploy and then fail every request.
import { checkedSettings } from '../local/stage.ts';
import { StartFailure } from '../local/startup.ts';
import { readStageSettings } from './settings.js';

/** The periods for which CloudWatch can keep logs. */
const LOG_DAYS = [
  1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
];

/** The settings that go into the template, which no function reads: what each must be, and the test of that. */
const TEMPLATE_SETTINGS: Record<string, [string, (value: number) => boolean]> = {
  PARLOUR_RATE_LIMIT: ['a number, 0 or more', (value) => Number.isFinite(value) && value >= 0],
  PARLOUR_BURST_LIMIT: ['a whole number, 0 or more', (value) => Number.isInteger(value) && value >= 0],
  PARLOUR_LOG_DAYS: [`one of ${LOG_DAYS.join(', ')}`, (value) => LOG_DAYS.includes(value)],
};

export function stageSettings(stage: string): ReturnType<typeof readStageSettings> {
  try {
    return readStageSettings(stage);
  } catch (error) {
    throw new StartFailure((error as Error).message);
  }
}

/** `environment` is what the functions will get, which a project's serverless.yml may have set itself. */
export function checkDeployedSettings(settings: Record<string, string>, environment: object): void {
  for (const [name, [wanted, fits]] of Object.entries(TEMPLATE_SETTINGS)) {
    const value = settings[name];
    if (value && !fits(Number(value))) throw new StartFailure(`${name} must be ${wanted}, not "${value}".`);
  }
  const known = Object.entries(environment).flatMap(([name, value]) =>
    typeof value === 'object' ? [] : [[name, String(value)] as const],
  );
  checkedSettings({ ...settings, ...Object.fromEntries(known), PARLOUR_TABLE: 'given by the stack' });
}
