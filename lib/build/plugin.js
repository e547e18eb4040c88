import ParlourPlugin from './plugin.cjs';
import { prepareCheckout } from './prepare.js';

/** `parlour/plugin` for a checkout, which may have to be installed and built first. */
export default class CheckoutPlugin extends ParlourPlugin {
  isCheckout = true;

  asyncInit() {
    prepareCheckout();
    return super.asyncInit();
  }
}
