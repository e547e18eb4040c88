import { cpSync } from 'node:fs';
import { useProject } from '../cli/project.ts';

/** For each test, a fresh copy of a project that has games and a board of its own. */
export function useStudio() {
  const project = useProject();
  beforeEach(() => cpSync('tests/web/studio', project.path(), { recursive: true }));
  return project;
}
