/** The Serverless Framework's plugin. Name it in serverless.yml: `plugins: [parlour/plugin]`. */
declare class ParlourPlugin {
  readonly hooks: Record<string, () => Promise<void>>;
  constructor(serverless: object, options: object, utilities: object);
  asyncInit(): Promise<void>;
}

export = ParlourPlugin;
