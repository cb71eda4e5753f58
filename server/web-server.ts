/** HTTP, or HTTPS if the settings name a certificate. */
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { messageOf } from './failure.ts';
import type { Settings } from './settings.ts';

export function schemeOf(settings: Settings): 'http' | 'https' {
  return settings['tls.cert'] ? 'https' : 'http';
}

export function createWebServer({ 'tls.cert': cert, 'tls.key': key }: Settings, app: RequestListener): Server {
  if (!cert || !key) return createServer(app);
  try {
    return createSecureServer({ cert: readFileSync(cert), key: readFileSync(key) }, app);
  } catch (error) {
    throw new Error(
      `tls.cert (${cert}) and tls.key (${key}) must be a PEM certificate and its unencrypted key: ${messageOf(error)}`,
    );
  }
}
