import type { Request } from 'express';
import { actorOf } from '../accounts/authenticator.ts';
import type { Failure, FailureCode } from '../failure.ts';
import type { Site } from '../site.ts';
import { secretIn } from './access.ts';
import { API_PREFIX } from './openapi.ts';

/** A wrong password has its own entry, and a store that is down can take none. */
const UNRECORDED: FailureCode[] = ['wrong-password', 'unavailable'];

/** Every write that is refused goes on the trail, and every read that is refused for who asked. */
function belongsOnTrail({ method, path }: Request, { code }: Failure): boolean {
  if (method !== 'GET' && method !== 'HEAD') return !UNRECORDED.includes(code);
  // A page asks for `/me` to learn whether it is signed in.
  return code === 'forbidden' || (code === 'not-signed-in' && !path.startsWith(`${API_PREFIX}/me`));
}

export async function auditRefusal(site: Site, request: Request, failure: Failure): Promise<void> {
  if (!belongsOnTrail(request, failure)) return;
  const { method, path, headers, ip: address } = request;
  const principal = await site.authenticator.identify(secretIn(headers)).catch(() => undefined);
  await site.refusals.record(
    { actor: principal && actorOf(principal), request: `${method} ${path}`, address },
    failure,
  );
}
