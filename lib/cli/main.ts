#!/usr/bin/env node
import { fail, program } from './program.ts';

const PLUG_N_PLAY =
  "Set `nodeLinker: node-modules` in .yarnrc.yml: on Node 20 the Serverless Framework fails under Yarn's Plug'n'Play.";

if (process.versions.pnp) console.error(`parlour: ${PLUG_N_PLAY}`);
await program.parseAsync().catch((error: unknown) => fail(error, 1));
