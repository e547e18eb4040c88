// Takes a stage's settings to its functions. A bad one would fail the deploy halfway, or deploy and fail every request.
import { checkStackSettings, FUNCTION_SETTINGS, readSettings, SETTING_NAMES } from '../api/settings.ts';
import { asStartFailure, StartFailure } from '../local/startup.ts';
import { DELIVERERS } from './functions.ts';
import { fileOfStage, readStageSettings, type SettingFlags, type StageSettings } from './settings.js';
import type { Service } from './stack.ts';

export function stageSettings(stage: string, flags: SettingFlags): StageSettings {
  return asStartFailure(() => readStageSettings(stage, flags, SETTING_NAMES));
}

/** `environment` is what the functions will get, which a project's serverless.yml may have set itself. */
export function checkDeployedSettings(settings: Record<string, string>, environment: object, stage: string): void {
  const known = Object.entries(environment).flatMap(([name, value]) =>
    typeof value === 'object' ? [] : [[name, String(value)] as const],
  );
  const deployed = { ...settings, ...Object.fromEntries(known) };
  checkShellAgrees(deployed, stage);
  asStartFailure(() => checkStackSettings(settings));
  asStartFailure(() => readSettings({ ...deployed, PARLOUR_TABLE: 'given by the stack' }));
}

/** Such a variable is either left over from a local run or meant for this deploy, and only its owner knows which. */
function checkShellAgrees(deployed: Record<string, string>, stage: string): void {
  const names = SETTING_NAMES.filter(
    (name) => process.env[name]?.trim() && process.env[name].trim() !== deployed[name],
  );
  if (names.length === 0) return;
  // Left in the shell, the secret of another webhook would become this stage's.
  const unset = new Set(names.includes('PARLOUR_WEBHOOK_URL') ? [...names, 'PARLOUR_WEBHOOK_SECRET'] : names);
  throw new StartFailure(
    `The shell and the stage disagree on ${names.join(', ')}. A stage takes its settings from ${fileOfStage(stage)} and --param. Put the value there, or run: unset ${[...unset].join(' ')}`,
  );
}

/** The variables that every function gets. An empty one means the default. */
export function environmentOf(settings: Record<string, string>): Record<string, string> {
  return Object.fromEntries(FUNCTION_SETTINGS.map((name) => [name, settings[name] ?? '']));
}

/**
 * Moves the webhook's secret from the provider's environment, which every function gets, to the functions that sign.
 * The others keep the webhook's address, which tells them to queue notices.
 */
export function keepSecretToSigners({ provider, functions }: Service): void {
  const { PARLOUR_WEBHOOK_SECRET, ...shared } = provider.environment ?? {};
  provider.environment = shared;
  if (!shared.PARLOUR_WEBHOOK_URL) return;
  shared.PARLOUR_SIGNING = 'off';
  for (const lambda of DELIVERERS.flatMap((name) => functions[name] ?? [])) {
    lambda.environment = { PARLOUR_SIGNING: 'on', PARLOUR_WEBHOOK_SECRET, ...lambda.environment };
  }
}
