import { prepareCheckout } from './prepare.js';

/** Lets the Serverless Framework be used directly: it builds first, and gives `serverless offline` a database. */
export default class ParlourPlugin {
  constructor(serverless, options) {
    const beforeOffline = async () => {
      prepareCheckout();
      const { prepareOffline } = await import('../../../dist/cli/offline.js');
      await prepareOffline(serverless.service, options);
    };
    this.hooks = {
      'before:package:createDeploymentArtifacts': prepareCheckout,
      'before:deploy:function:packageFunction': prepareCheckout,
      'before:offline:start': beforeOffline,
      'before:offline:start:init': beforeOffline,
    };
  }
}
