import { httpHandler } from '../../lib/api/http/handler.ts';
import { serveWebApp, type WebApp } from '../../lib/api/http/webApp.ts';

/** The build puts the bundled app here. */
declare const WEB_APP: WebApp;

export const handler = httpHandler('web', (event) => serveWebApp(WEB_APP, event));
