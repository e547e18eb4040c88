import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const LAYERS = [
  'engine',
  'game',
  'rules',
  'store',
  'service',
  'api',
  'client',
  'react',
  'web',
  'local',
  'build',
  'server',
  'cli',
  'testing',
  'functions',
];

const noNode = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code also runs in browsers.' };
const noAws = { regex: '^(@aws-|aws-lambda$)', message: 'This layer knows nothing of AWS.' };
const noDynamo = { regex: '^@aws-sdk/.*dynamodb$', message: 'Only lib/store knows DynamoDB.' };
const noGames = {
  regex: '(^parlour/|/rules/(?!cards\\.ts$)|/parlour\\.config\\.ts$)',
  message: 'Games are handed in. Take a Catalogue, or the rules, as an argument.',
};
const noServer = {
  regex: '/(api|service)/(?!(answers|requests)\\.ts$)',
  message: "Its declarations would make a frontend need Node's and AWS's types.",
};
const noConfig = { regex: '/parlour\\.config\\.ts$', message: 'It would bring every game and its bots along.' };
const noProcess = { regex: '^(node:)?process$', message: "Read the stage's settings." };
const noDate = {
  selector: 'NewExpression[callee.name="Date"][arguments.length=0]',
  message: 'Take the time as an argument.',
};
const noEnvironment = { object: 'process', property: 'env', message: "Read the stage's settings." };
const noClock = {
  object: 'Date',
  property: 'now',
  message: "Take the time as an argument, or from the stage's clock.",
};

/** Where a program starts, and so where the config may be imported and handed down. */
const ENTRY_POINTS = ['lib/cli/program.ts', 'lib/build/anyMove.ts'];

/** Confines a folder of lib/ to the layers that it names; `types` are those whose types alone it may import. */
function layer(name, { uses = [], types = [], bans = [] }) {
  const others = LAYERS.filter((other) => other !== name && !uses.includes(other));
  const patterns = others.map((other) => ({
    regex: `^(\\.\\./)+${other}/`,
    allowTypeImports: types.includes(other),
    message: `lib/${name} may import from: ${uses.join(', ') || 'no other layer'}.`,
  }));
  const confine = (files, banned) => ({
    files,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [...patterns, ...banned] }] },
  });
  const entryPoints = ENTRY_POINTS.filter((file) => file.startsWith(`lib/${name}/`));
  return [
    confine([`lib/${name}/**`], bans),
    ...entryPoints.map((file) =>
      confine(
        [file],
        bans.filter((ban) => ban !== noGames),
      ),
    ),
  ];
}

export default defineConfig(
  globalIgnores([
    '**/dist/',
    '**/parlour-client/',
    'coverage/',
    '.serverless/',
    '.parlour/',
    '**/.parlour-build/',
    '**/node_modules/',
  ]),
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{lib,functions}/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['tests/**'],
    languageOptions: { globals: globals.jest },
    rules: { '@typescript-eslint/no-dynamic-delete': 'off', '@typescript-eslint/no-non-null-assertion': 'off' },
  },

  layer('engine', { bans: [noNode, noAws, noGames] }),
  layer('rules', { uses: ['engine'], bans: [noNode, noAws, noConfig] }),
  layer('game', { uses: ['engine'], bans: [noNode, noAws, noGames] }),
  layer('store', { uses: ['game', 'engine'], bans: [noGames, noProcess] }),
  layer('service', { uses: ['store', 'game', 'engine'], bans: [noAws, noGames, noProcess] }),
  layer('api', { uses: ['service', 'store', 'game', 'engine', 'rules'], bans: [noDynamo, noGames, noProcess] }),
  layer('client', { types: ['api', 'service', 'engine', 'rules'], bans: [noNode, noAws, noServer, noConfig] }),
  layer('react', { types: ['client'], bans: [noNode, noAws, noServer, noConfig] }),
  layer('web', { uses: ['client', 'game', 'engine', 'rules'], types: ['service'], bans: [noNode, noAws, noConfig] }),
  layer('testing', { uses: ['build', 'local', 'api', 'store', 'game', 'engine'], bans: [noAws, noGames] }),
  layer('local', { uses: ['build', 'api', 'service', 'store', 'game', 'engine'], bans: [noDynamo, noGames] }),
  layer('build', { uses: ['local', 'api', 'store', 'game', 'engine'], types: ['client'], bans: [noDynamo, noGames] }),
  layer('server', { uses: ['local', 'api', 'service', 'store', 'engine'], bans: [noDynamo, noGames] }),
  layer('cli', {
    uses: ['server', 'client', 'build', 'local', 'api', 'service', 'store', 'game', 'engine'],
    bans: [noDynamo, noGames],
  }),
  {
    files: ['lib/{store,service,api}/**', 'functions/**'],
    // The times of the log and of a signature are real ones, whatever the stage's clock says.
    ignores: ['lib/api/stage.ts', 'lib/api/log.ts', 'lib/api/listeners.ts'],
    rules: { 'no-restricted-properties': ['error', noEnvironment, noClock], 'no-restricted-syntax': ['error', noDate] },
  },
  {
    files: ['functions/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [noDynamo, { regex: '/lib/(?!api/|service/|rules/)', message: 'Go through lib/api.' }] },
      ],
    },
  },
  {
    files: ['lib/{engine,game,rules}/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'performance', 'setTimeout', 'setInterval'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Take a Random as an argument.' },
        noClock,
      ],
      'no-restricted-syntax': ['error', noDate],
    },
  },
);
