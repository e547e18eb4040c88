/** What an SDK client of a local server is given, so that it looks for no real credentials and signs with none. */
export const NO_ACCOUNT = {
  region: 'us-east-1',
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  defaultsMode: 'legacy',
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
} as const;
