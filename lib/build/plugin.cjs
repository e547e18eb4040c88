/** `parlour/plugin`. It is CommonJS so that any loader takes it; the work is done in framework.ts. */
module.exports = class ParlourPlugin {
  /** Whether the service is the package's own serverless.yml. */
  isCheckout = false;
  hooks;
  #connect;
  #steps;

  constructor(serverless, options, { log }) {
    const run = async (step) => {
      const framework = await import('../../dist/cli/framework.js');
      try {
        return await step(framework);
      } catch (error) {
        // The framework shows its own kind of error without a stack.
        throw error instanceof framework.StartFailure ? new serverless.classes.Error(error.message) : error;
      }
    };
    const hook = (name) => () => run(() => this.#steps[name]());

    this.#connect = () => run(({ connect }) => connect({ serverless, options, log, isCheckout: this.isCheckout }));
    this.hooks = {
      'before:package:createDeploymentArtifacts': hook('beforePackage'),
      'before:deploy:function:packageFunction': hook('beforeOneFunction'),
      'after:package:compileEvents': hook('afterCompile'),
      'after:aws:package:finalize:mergeCustomProviderResources': hook('afterMerge'),
      'before:offline:start': hook('beforeOffline'),
      'before:offline:start:init': hook('beforeOffline'),
    };
  }

  async asyncInit() {
    this.#steps = await this.#connect();
  }
};
